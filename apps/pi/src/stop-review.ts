import type { BoundaryResult, TurnEndEvent } from "@earendil-works/pi-coding-agent";
import { aborted, type Operations } from "@pi-cli-subagent/runtime/apps";
import * as Effect from "effect/Effect";
import type { Host } from "./host.ts";
import { ANSWER } from "./names.ts";
import { notify } from "./notify.ts";

const STATUS = "subagent-stop";

export interface StopReview {
  /** Starts the count of blocks again. */
  readonly onPrompt: () => void;
  /** After the model's last turn: has the change reviewed, if the settings say so, and hands serious findings back. */
  readonly onLastTurn: (event: TurnEndEvent, signal: AbortSignal | undefined) => Effect.Effect<BoundaryResult>;
}

export const makeStopReview = ({ ctx, session, ledger }: Host, subagent: Operations["Service"]): StopReview => {
  let hasStopped = false;
  const onLastTurn = Effect.fnUntraced(
    function* ({ entries }: TurnEndEvent, signal: AbortSignal | undefined) {
      const { cwd } = ctx;
      if (!(yield* subagent.wantsStopReview(cwd))) return {};
      const input = JSON.stringify({
        session_id: ctx.sessionManager.getSessionId(),
        stop_hook_active: hasStopped,
        cwd,
      });
      hasStopped = true;
      const { blocks, status, message, feedback, reports } = yield* subagent.hook(
        { hook: "stop", host: "pi", input },
        {
          cancel: Effect.race(aborted(signal), aborted(session.closing)),
          onQueued: (runs) =>
            Effect.sync(() => {
              ledger.start(runs, false);
              ctx.ui.setStatus(STATUS, `reviewing: ${runs.map(({ agent }) => agent).join(", ")}`);
            }),
        },
      );
      const runs = reports.flatMap((report) => report.runs);
      ledger.addUsage(runs);
      ledger.markDelivered(runs.map(({ id }) => id));
      if (runs.length > 0) ctx.ui.setStatus(STATUS, undefined);
      if (message !== null) notify(ctx, `subagent: ${message}`, status === "clean" || blocks ? "info" : "warning");
      if (feedback === null) return {};
      const findings = { customType: ANSWER, content: feedback, display: true, details: reports[0] };
      return { entries: [...entries, { type: "custom_message", ...findings } as const], continue: true };
    },
    // A stop hook gives its failures as a result.
    Effect.orDie,
  );
  return {
    onLastTurn,
    onPrompt: () => {
      hasStopped = false;
    },
  };
};
