import { InvalidRequest, Sandbox } from "@pi-cli-subagent/core";
import { findRepository } from "@pi-cli-subagent/git";
import { anchorPaths, parseDuration, settingsIn, User } from "@pi-cli-subagent/jobs";
import type { ReviewSubject } from "@pi-cli-subagent/review";
import { objectAt, parseJson } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { DEFAULT_FAIL_ON, skipped } from "./result.ts";
import { type HookSteps, reviewFor } from "./review.ts";
import { blocksNote, type Note, seenNote } from "./stop-state.ts";
import { groupOf, judgeStop } from "./stop-verdict.ts";
import type { Hook } from "./types.ts";

const MAX_BLOCKS = 2;
const SENT_BACK_ENOUGH = "The agent has been sent back twice, so the rest is yours to judge.";
/** `setup` gives the hook 15 minutes, after which the host kills it without a word to the user. */
const DEFAULT_TIMEOUT = "10m";
/** After these, another try would only make the user wait or pay again. */
const NOT_WORTH_A_RETRY = ["timeout", "over-budget", "cancelled"];

/** The fields that we read, which Claude Code and Codex share. */
const isStopEvent = Schema.is(
  Schema.Struct({
    session_id: Schema.String,
    /** False at the first stop after each prompt. */
    stop_hook_active: Schema.Boolean,
    cwd: Schema.optional(Schema.String),
  }),
);

export const stop = Effect.fnUntraced(function* (hook: Hook): HookSteps {
  const event = parseJson(hook.input);
  if (!isStopEvent(event)) {
    const hint = "It needs the JSON that a host gives to its Stop hook, with session_id and stop_hook_active.";
    return yield* new InvalidRequest({ message: "The hook's input is not a stop event.", hint });
  }
  const [{ host }, user] = [yield* Sandbox, yield* User];
  const blocks = blocksNote(host, event.session_id);
  if (!event.stop_hook_active) yield* blocks.remove;
  const earlier = blocks.read()?.split("\n") ?? [];
  const { cwd } = anchorPaths({ cwd: hook.review.cwd ?? event.cwd }, user.home);
  const { stopReview } = settingsIn(user, cwd);
  // An agent that is only planning has written nothing, and could fix nothing.
  if (stopReview === false || objectAt(event).permission_mode === "plan") return skipped();
  // The hook is installed for every folder. Outside a repository there is no change, and a message would only nag.
  if (hook.review.cwd === undefined && !host.variable("GIT_DIR") && !findRepository(cwd)) return skipped();
  const chosen = typeof stopReview === "object" ? stopReview : {};

  const change: { isSeen?: boolean; note?: Note } = {};
  const isWanted = (subject: ReviewSubject): Effect.Effect<boolean> =>
    Effect.sync(() => {
      change.note = seenNote(host, subject);
      change.isSeen = change.note.read() !== undefined;
      return !change.isSeen;
    });
  const agent = hook.review.agent ?? (chosen.agents?.join(",") || undefined);
  const deadlineMs = parseDuration(hook.review.timeout ?? DEFAULT_TIMEOUT);
  const report = yield* reviewFor(hook, { cwd, agent }, { author: hook.host, isWanted, deadlineMs });
  if (report.status === "no-change") return skipped();
  if (change.isSeen) {
    const isUnanswered = earlier.length > 0 && change.note?.read() === earlier.at(-1);
    return skipped(isUnanswered ? `The change is as it was, so the findings of review ${earlier.at(-1)} stand.` : null);
  }

  const failOn = hook.failOn ?? chosen.failOn ?? DEFAULT_FAIL_ON;
  const result = judgeStop(report, failOn, earlier.length < MAX_BLOCKS ? undefined : SENT_BACK_ENOUGH);
  const mayPassLater = report.runs.some(({ failure }) => failure && !NOT_WORTH_A_RETRY.includes(failure.kind));
  if (change.note && !(result.status === "failed" && mayPassLater))
    yield* Effect.ignore(change.note.write(groupOf(report)));
  if (!result.blocks) return result;
  // A block that is not counted could repeat for ever.
  return yield* Effect.match(blocks.write([...earlier, groupOf(report)].join("\n")), {
    onSuccess: () => result,
    onFailure: ({ message }) => judgeStop(report, failOn, `The agent is not told. ${message}`),
  });
});
