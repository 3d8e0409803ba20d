import type { Outcome, RunEvent } from "@pi-cli-subagent/core";
import { describeEvent, viewStatus } from "@pi-cli-subagent/presentation";
import { formatDuration, oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Screen } from "../terminal.ts";
import { labelsOf } from "./outcome.ts";

export interface Progress {
  readonly begin: (runs: ReadonlyArray<Outcome>, step?: string) => void;
  readonly onEvent: (event: RunEvent) => void;
  /** Puts lines that stay in place of the runs so far. */
  readonly conclude: (summary: ReadonlyArray<string>) => void;
}

interface Line {
  readonly label: string;
  startedAt?: number;
  latest?: RunEvent;
  outcome?: Outcome;
}

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const ROLES: Readonly<Record<string, string>> = { examine: " (examiner)", fix: " (fixer)" };
/** In a log, an agent that runs thousands of commands gets this many lines, then one a second. */
const FREE_LINES = 200;

/** On a terminal, a live line for each run, erased when the scope closes. Elsewhere, a line for each command. */
export const showProgress = Effect.fnUntraced(function* (
  screen: Screen,
): Effect.fn.Return<Progress, never, Scope.Scope> {
  const lines = new Map<string, Line>();
  let [drawn, logged, loggedAt] = [0, 0, 0];
  const redraw = (rows: ReadonlyArray<string>): void => {
    // With wrapping off, a row takes one line whatever the width of its characters.
    if (drawn + rows.length > 0)
      screen.write(`${drawn > 0 ? `\x1b[${drawn}F` : ""}\x1b[J\x1b[?7l${rows.join("")}\x1b[?7h`);
    drawn = rows.length;
  };
  const draw = (): void => {
    const width = Math.max(0, ...[...lines.values()].map(({ label }) => label.length));
    redraw([...lines.values()].map((line) => row(screen, line, width, Date.now())));
  };
  const log = ({ label }: Line, event: RunEvent): void => {
    if (event.type !== "tool" || (logged > FREE_LINES && Date.now() - loggedAt < 1000)) return;
    const text = describeEvent(event);
    if (text === undefined) return;
    [logged, loggedAt] = [logged + 1, Date.now()];
    screen.write(`${label}: ${text}\n`);
  };
  if (screen.isTerminal) {
    yield* Effect.addFinalizer(() => Effect.sync(() => redraw([])));
    yield* Effect.forkScoped(Effect.forever(Effect.delay(Effect.sync(draw), FRAME_MS)));
  }
  return {
    begin: (runs, step) => {
      const labels = labelsOf(runs).map((label) => (step === "check" ? "check" : `${label}${ROLES[step ?? ""] ?? ""}`));
      for (const [index, { id }] of runs.entries()) lines.set(id, { label: labels[index] ?? id });
    },
    conclude: (summary) => {
      lines.clear();
      redraw([]);
      screen.write(`${summary.join("\n")}\n`);
    },
    onEvent: (event) => {
      const line = lines.get(event.runId);
      if (!line) return;
      line.startedAt ??= Date.now();
      if (event.type === "outcome") line.outcome = event.outcome;
      else if (
        event.type === "message" ||
        (event.type === "tool" && event.status !== "succeeded") ||
        explainsWait(event)
      )
        line.latest = event;
      if (!screen.isTerminal) log(line, event);
    },
  };
});

/** A weaker guard is reported with the answer. Any other notice, such as a retry, explains a wait. */
const explainsWait = (event: RunEvent): boolean => event.type === "notice" && event.kind !== "weaker-guard";

const row = (screen: Screen, { label, startedAt, latest, outcome }: Line, width: number, now: number): string => {
  const frame = FRAMES[Math.floor(now / FRAME_MS) % FRAMES.length] ?? "";
  const status = outcome && viewStatus(outcome);
  const mark = status ? screen.paint(status.color, status.mark) : screen.paint("cyan", frame);
  const elapsed = outcome?.durationMs ?? now - (startedAt ?? now);
  const time = (elapsed < 1000 ? "0s" : formatDuration(elapsed - (elapsed % 1000))).padStart(5);
  const doing = (latest && describeEvent(latest)) ?? (startedAt === undefined ? "waiting to start" : "thinking");
  const room = Math.max(8, screen.columns() - width - time.length - 6);
  const text = oneLine(status ? status.label : doing, room);
  return `${mark} ${screen.paint("bold", label.padEnd(width))} ${time}  ${screen.paint("dim", text)}\n`;
};
