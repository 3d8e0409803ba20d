import type { Outcome } from "@pi-cli-subagent/core";
import type { CallError } from "@pi-cli-subagent/runtime";
import { isFinished, type Operations, type TaggedResult, toolResult } from "@pi-cli-subagent/runtime/apps";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Follower, Host } from "./host.ts";
import type { Dispatch } from "./ledger.ts";
import { ANSWER, PROGRAM } from "./names.ts";
import { notify } from "./notify.ts";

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
      Effect.map(({ runs }) => ledger.addUsage(runs)),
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
    { groupId, started, background }: Dispatch,
    ended: TaggedResult,
    mayStartTurn: boolean,
  ): Effect.fn.Return<void> {
    ledger.addUsage(ended.runs);
    const pending = ledger.undelivered().find((call) => call.groupId === groupId)?.started ?? [];
    // A blocking call is left open only by a Pi that was killed, and its runs died with it.
    if (!background || pending.length === 0) return ledger.markDelivered(started);
    const runs = ended.runs.filter(({ id }) => pending.includes(id));
    const { text, details } = yield* toolResult(ended.kind !== "runs" ? ended : { kind: "runs", runs }, {
      program: PROGRAM,
    });
    const triggerTurn = mayStartTurn && ctx.hasUI && !wasStopped() && runs.some(({ status }) => status !== "cancelled");
    pi.sendMessage(
      { customType: ANSWER, content: `${PREFACE}\n\n${text}`, display: true, details },
      { triggerTurn, deliverAs: "followUp" },
    );
  });

  /** If the store is unreadable, a later prompt tries again. If only this record is gone, it is dropped. */
  const giveUp = ({ groupId, started }: Dispatch, error: CallError): Effect.Effect<void> =>
    Effect.map(Effect.isSuccess(subagent.list({ limit: 1 })), (isGone) => {
      if (isGone) ledger.markDelivered(started);
      else followed.delete(groupId);
      notify(ctx, `subagent cannot follow ${started.join(", ")}: ${oneLine(error.message, 300)}`, "warning");
    });

  const watch = (call: Dispatch, { runs }: TaggedResult): Effect.Effect<void> =>
    Effect.forEach(runs, awaitRun, { concurrency: "unbounded" }).pipe(
      Effect.andThen(subagent.wait(call.groupId)),
      Effect.tap(idle),
      Effect.flatMap((ended) => deliver(call, ended, true)),
      Effect.catch((error) => giveUp(call, error)),
    );

  const startFollowing = (call: Dispatch, isLeftOver: boolean): Effect.Effect<void> =>
    Effect.suspend(() => {
      if (followed.has(call.groupId)) return Effect.void;
      followed.add(call.groupId);
      return subagent.show(call.groupId).pipe(
        Effect.flatMap((now) =>
          // Opening a session must not cost a model request.
          isLeftOver && isFinished(now)
            ? deliver(call, now, false)
            : Effect.asVoid(Effect.forkIn(watch(call, now), scope)),
        ),
        Effect.catch((error) => giveUp(call, error)),
      );
    });

  // It also redraws what `main.ts` left blank while this code was loading.
  showStatus();
  return {
    follow: (call) => startFollowing(call, false),
    catchUp: Effect.suspend(() =>
      Effect.forEach(ledger.undelivered(), (call) => startFollowing(call, true), { discard: true }),
    ),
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
