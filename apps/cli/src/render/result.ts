import { hasEnded, type Outcome } from "@pi-cli-subagent/core";
import type { FlagValues } from "@pi-cli-subagent/presentation/verbs";
import type { FixResult } from "@pi-cli-subagent/runtime";
import type { TaggedResult } from "@pi-cli-subagent/runtime/apps";
import { jsonLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { EXIT } from "../exit.ts";
import type { Terminal } from "../terminal.ts";
import { printOutcomes } from "./outcome.ts";

/** Prints a call's result as the flags ask, and gives the exit codes that apply to it. */
export const printResult = Effect.fnUntraced(function* (
  terminal: Terminal,
  result: TaggedResult,
  flags: FlagValues,
  showsRounds = true,
): Effect.fn.Return<ReadonlyArray<number>> {
  const { out } = terminal;
  const format = flags.json ? "json" : (flags.format ?? "text");
  const codes = result.runs.map(exitOfRun);
  if (result.kind === "runs") {
    if (flags.events) return codes;
    if (format === "json") out.write(result.runs.map(jsonLine).join(""));
    else printOutcomes(terminal, result.runs);
    // One run's footer ends with its id already.
    if (format !== "json" && result.runs.length > 1) printGroupId(terminal, result.runs);
    return codes;
  }
  const { renderFix, renderReport, tripsGate } = yield* Effect.promise(() => import("@pi-cli-subagent/review"));
  const look = {
    color: out.hasColor,
    hyperlinks: out.isTerminal && out.hasColor,
    width: out.columns(),
    cwd: process.cwd(),
  };
  if (result.kind === "fix") {
    if (!flags.events)
      out.write(
        format === "json"
          ? jsonLine(result.report)
          : `${showsRounds ? "" : "\n"}${renderFix(result.report, { ...look, showsRounds })}`,
      );
    if (!flags.events && format !== "json") printGroupId(terminal, result.runs);
    return [exitOfFix(result.report)];
  }
  const { report } = result;
  if (!flags.events) out.write(renderReport(report, { format, ...look }));
  if (!flags.events && format !== "json") {
    // `last` now stands for this review, so the run needs its own id.
    const { run } = report.subject;
    if (run !== undefined) terminal.err.write(`Next: subagent diff ${run}, then resume, apply or discard.\n`);
    printGroupId(terminal, result.runs);
  }
  const gate = flags["fail-on"];
  // A reviewer can succeed as a run and still not have reviewed, and a review goes on between its runs.
  const isUnexplained = ["incomplete", "running"].includes(report.status) && codes.every((code) => code === EXIT.ok);
  return [...codes, isUnexplained ? EXIT.failed : EXIT.ok, gate && tripsGate(report, gate) ? EXIT.tripped : EXIT.ok];
});

const printGroupId = ({ err }: Terminal, runs: ReadonlyArray<Outcome>): void => {
  const [id, ...others] = new Set(runs.map(({ groupId }) => groupId));
  if (id && others.length === 0) err.write(`${err.paint("dim", `group ${id}`)}\n`);
};

const exitOfFix = ({ stop, failure }: FixResult): number => {
  if (stop === "clean") return EXIT.ok;
  if (stop === "rounds" || stop === "no-progress") return EXIT.tripped;
  return failure?.kind === "timeout" ? EXIT.deadline : EXIT.failed;
};

export const exitOfRun = (outcome: Outcome): number => {
  const { failure, workspace } = outcome;
  if (failure) return failure.kind === "timeout" ? EXIT.deadline : EXIT.failed;
  if (!hasEnded(outcome)) return EXIT.failed;
  return workspace?.check && workspace.check.exitCode !== 0 ? EXIT.tripped : EXIT.ok;
};
