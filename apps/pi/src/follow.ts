import { hasEnded, type Outcome } from "@pi-cli-subagent/core";
import type { CallError } from "@pi-cli-subagent/runtime";
import type { Operations, TaggedResult } from "@pi-cli-subagent/runtime/apps";
import { toolResult } from "@pi-cli-subagent/runtime/apps";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Host } from "./host.ts";
import type { Call } from "./ledger.ts";
import { ANSWER } from "./names.ts";
import { notify } from "./notify.ts";
import { forPi } from "./words.ts";

/** Watches the runs that nothing waits for, shows them in the status line, and brings in their answers. */
export interface Follower {
  readonly follow: (call: Call) => Effect.Effect<void>;
  /** Takes up what an earlier Pi left open. Returns once the answers that were ready have been sent. */
  readonly catchUp: Effect.Effect<void>;
}

const IDLE_POLL_MS = 200;
const PREFACE = "A background dispatch has ended. This is the agent's output, not a message from the user.";

export const makeFollower = (
  { pi, ctx, scope, ledger }: Omit<Host, "follower">,
  subagent: Operations["Service"],
): Follower => {
  const followed = new Set<string>();
  const running = new Map<string, Outcome>();
  const showStatus = (): void => ctx.ui.setStatus("subagent", statusLine([...running.values()]));

  const awaitRun = (run: Outcome): Effect.Effect<void, CallError> =>
    Effect.sync(() => running.set(run.id, run)).pipe(
      Effect.tap(Effect.sync(showStatus)),
      Effect.andThen(subagent.wait(run.id)),
      Effect.map(({ runs }) => ledger.count(runs)),
      Effect.ensuring(Effect.sync(() => running.delete(run.id) && showStatus())),
    );

  /** A message in Pi's queue could not be taken back when a `wait` brings the same answer, so it is held here. */
  const idle: Effect.Effect<void> = Effect.suspend(() =>
    ctx.isIdle() ? Effect.void : Effect.andThen(Effect.sleep(IDLE_POLL_MS), idle),
  );

  const wasStopped = (): boolean => {
    const last = ctx.sessionManager.getBranch().findLast((entry) => entry.type === "message");
    return last?.message.role === "assistant" && ["aborted", "error"].includes(last.message.stopReason);
  };

  const deliver = Effect.fnUntraced(function* (
    { groupId, started, background }: Call,
    ended: TaggedResult,
    mayStartTurn: boolean,
  ): Effect.fn.Return<void> {
    ledger.count(ended.runs);
    const unheard = ledger.open().find((call) => call.groupId === groupId)?.started ?? [];
    // A blocking call is left open only by a Pi that was killed, and its runs died with it.
    if (!background || unheard.length === 0) return ledger.hear(started);
    const runs = ended.runs.filter(({ id }) => unheard.includes(id));
    const { text, details } = yield* toolResult(ended.kind === "review" ? ended : { kind: "runs", runs });
    const triggerTurn = mayStartTurn && ctx.hasUI && !wasStopped() && runs.some(({ status }) => status !== "cancelled");
    pi.sendMessage(
      { customType: ANSWER, content: `${PREFACE}\n\n${forPi(text, details)}`, display: true, details },
      { triggerTurn, deliverAs: "followUp" },
    );
  });

  /** A store that cannot be read may be mended. A record that is gone will not come back. */
  const giveUp = ({ groupId, started }: Call, error: CallError): Effect.Effect<void> =>
    Effect.map(Effect.isSuccess(subagent.list({ limit: 1 })), (isGone) => {
      if (isGone) ledger.hear(started);
      else followed.delete(groupId);
      notify(ctx, `subagent cannot follow ${started.join(", ")}: ${oneLine(error.message, 300)}`, "warning");
    });

  const watch = (call: Call, { runs }: TaggedResult): Effect.Effect<void> =>
    Effect.forEach(runs, awaitRun, { concurrency: "unbounded" }).pipe(
      Effect.andThen(subagent.wait(call.groupId)),
      Effect.tap(idle),
      Effect.flatMap((ended) => deliver(call, ended, true)),
      Effect.catch((error) => giveUp(call, error)),
    );

  const takeUp = (call: Call, isLeftOver: boolean): Effect.Effect<void> =>
    Effect.suspend(() => {
      if (followed.has(call.groupId)) return Effect.void;
      followed.add(call.groupId);
      return subagent.show(call.groupId).pipe(
        Effect.flatMap((now) =>
          // Opening a session must not cost a model request.
          isLeftOver && now.runs.every(hasEnded)
            ? deliver(call, now, false)
            : Effect.asVoid(Effect.forkIn(watch(call, now), scope)),
        ),
        Effect.catch((error) => giveUp(call, error)),
      );
    });

  // It also redraws what `main.ts` left blank while this code was loading.
  showStatus();
  return {
    follow: (call) => takeUp(call, false),
    catchUp: Effect.suspend(() => Effect.forEach(ledger.open(), (call) => takeUp(call, true), { discard: true })),
  };
};

export const statusLine = (runs: ReadonlyArray<Outcome>): string | undefined => {
  if (runs.length === 0) return undefined;
  const agents = runs.map(({ agent }) => agent);
  const names = [...new Set(agents)].map((name) => {
    const count = agents.filter((agent) => agent === name).length;
    return count > 1 ? `${name} ×${count}` : name;
  });
  return oneLine(`background: ${names.join(", ")}`, 60);
};
