import { hasEnded, type Outcome, type RunEvent } from "@pi-cli-subagent/core";
import { describeEvent, describeRun } from "@pi-cli-subagent/presentation";
import { advance } from "@pi-cli-subagent/runtime/apps";

/** Runs under way, and the last things that each did, by run id. */
export interface Progress {
  readonly runs: ReadonlyArray<Outcome>;
  readonly tails: Readonly<Record<string, ReadonlyArray<string>>>;
}

const KEPT = 20;

export const withEvent = ({ runs, tails }: Progress, event: RunEvent): Progress => {
  const line = describeEvent(event);
  return {
    runs: runs.map((run) => (run.id === event.runId ? advance(run, event) : run)),
    tails: line ? { ...tails, [event.runId]: [...(tails[event.runId] ?? []), line].slice(-KEPT) } : tails,
  };
};

/** What is shown at this moment. It is sent many times, so the answers stay out of it. */
export const progressAt = ({ runs, tails }: Progress, now: number): Progress => ({
  runs: runs.map((run) => ({
    ...run,
    text: "",
    data: null,
    durationMs: hasEnded(run)
      ? run.durationMs
      : Math.max(0, Math.floor((now - Date.parse(run.startedAt)) / 1000)) * 1000,
  })),
  tails,
});

/** For a client that draws no components. */
export const progressLines = ({ runs, tails }: Progress): string[] =>
  runs.flatMap((run) => [`${describeRun(run)} · run ${run.id}`, ...(tails[run.id] ?? []).slice(-3)]);
