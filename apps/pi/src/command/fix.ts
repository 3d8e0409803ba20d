import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { isFinished, Operations, type TaggedResult, type ToolDetails, tagged } from "@pi-cli-subagent/runtime/apps";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import type { Host } from "../host.ts";
import { ANSWER } from "../names.ts";
import { notify } from "../notify.ts";

type Args = Readonly<Record<string, unknown>>;

/** Unless the command names a change, a fix starts from the last review or fix that this conversation was shown. */
export const withShownFindings = Effect.fnUntraced(function* (
  { ctx }: Host,
  args: Args,
): Effect.fn.Return<Args, never, Operations> {
  if (["from", "base", "paths", "cwd"].some((name) => name in args)) return args;
  const shown = ctx.sessionManager.getBranch().flatMap(resultIn);
  const last = shown.findLast((result) => result.kind !== "runs" && isFinished(result));
  const from = last?.runs[0]?.groupId;
  if (!last || !from || !(yield* hasFindingsToFix(last))) return args;
  notify(ctx, `Starting from the findings of ${from}.`, "info");
  return { ...args, from };
});

const hasFindingsToFix = Effect.fnUntraced(function* (
  result: TaggedResult,
): Effect.fn.Return<boolean, never, Operations> {
  if (result.kind === "runs" || result.report.findings.length === 0) return false;
  if (result.kind === "review") return result.report.subject.documents === undefined;
  const { stop, hasChange, groupId } = result.report;
  if (stop === "clean" || !hasChange) return stop !== "clean";
  // Once its change is applied or discarded, the user's own tree is the one to fix.
  const [attempt] = yield* Effect.orElseSucceed((yield* Operations).diffStat(groupId), () => []);
  return attempt?.landing === null;
});

const resultIn = (entry: SessionEntry): ReadonlyArray<TaggedResult> => {
  const message = entry.type === "message" && entry.message.role === "toolResult" ? entry.message : undefined;
  const isAnswer = entry.type === "custom_message" && entry.customType === ANSWER;
  const details: unknown = isAnswer ? entry.details : message?.toolName.startsWith("dispatch") && message.details;
  return Predicate.isObject(details) && Array.isArray(details.runs) ? [tagged(details as ToolDetails)] : [];
};
