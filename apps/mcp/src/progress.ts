import type { Outcome } from "@pi-cli-subagent/core";
import { describeEvent } from "@pi-cli-subagent/presentation";
import type { ToolContext } from "@pi-cli-subagent/runtime/apps";
import { formatDuration, oneLine } from "@pi-cli-subagent/system";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";

/** The least time between two reports. Of what happens in between, the latest is told. */
const PAUSE_MS = 500;

export interface Progress {
  readonly onQueued: NonNullable<ToolContext["onQueued"]>;
  readonly onEvent: NonNullable<ToolContext["onEvent"]>;
  /** Reports until it is interrupted. The listeners never wait for it, so a slow client slows no agent. */
  readonly report: Effect.Effect<never>;
}

/** Silence is reported too, every `heartbeatMs`: clients give up on a call that says nothing. */
export const makeProgress = (
  send: (count: number, message: string) => Effect.Effect<void>,
  heartbeatMs: number,
): Progress => {
  const hasUpdate = Latch.makeUnsafe();
  const names = new Map<string, string>();
  let latest: string | undefined;
  const setLatest = (line: string | undefined): Effect.Effect<void> =>
    Effect.sync(() => {
      if (!line) return;
      latest = line;
      hasUpdate.openUnsafe();
    });
  const nameOf = ({ agent, id }: Outcome): string => `${oneLine(agent, 60)} (run ${id})`;

  return {
    onQueued: (runs) =>
      Effect.suspend(() => {
        for (const run of runs) names.set(run.id, nameOf(run));
        return setLatest(runs.length > 0 ? `Starting ${runs.map(nameOf).join(", ")}` : undefined);
      }),
    onEvent: (event) => {
      const doing = event.type === "outcome" ? event.outcome.status : describeEvent(event);
      return setLatest(doing && `${names.get(event.runId)}: ${doing}`);
    },
    report: Effect.gen(function* () {
      const start = yield* Clock.currentTimeMillis;
      for (let count = 1; ; count++) {
        const isUpdate = yield* Effect.race(
          Effect.as(hasUpdate.await, true),
          Effect.as(Effect.sleep(heartbeatMs), false),
        );
        hasUpdate.closeUnsafe();
        const still = `Still waiting after ${formatDuration((yield* Clock.currentTimeMillis) - start)}.`;
        yield* send(count, isUpdate && latest ? latest : [still, latest].join(" ").trim());
        yield* Effect.sleep(PAUSE_MS);
      }
    }),
  };
};
