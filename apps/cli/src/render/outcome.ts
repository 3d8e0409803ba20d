import { hasEnded, type Outcome, type Workspace } from "@pi-cli-subagent/core";
import { describeRun } from "@pi-cli-subagent/presentation";
import { describeLeftOut, describeNoChange, fileName } from "@pi-cli-subagent/runtime/apps";
import { oneLine, printable } from "@pi-cli-subagent/system";
import { problemText, type Screen, type Terminal } from "../terminal.ts";

const MARKS = {
  succeeded: ["green", "✓"],
  failed: ["red", "✗"],
  cancelled: ["yellow", "■"],
  running: ["cyan", "…"],
  queued: ["dim", "·"],
} as const;
const FILES_SHOWN = 30;

export const statusMark = ({ paint }: Screen, { status }: Outcome): string => paint(MARKS[status][0], MARKS[status][1]);

/** Each run's agent, with the model where one was asked for, and a number where that is not enough. */
export const labelsOf = (runs: ReadonlyArray<Outcome>): ReadonlyArray<string> => {
  const names = runs.map(({ agent, model }) => oneLine(model.requested ? `${agent}:${model.requested}` : agent, 32));
  const count = (name: string, end: number): number => names.slice(0, end).filter((other) => other === name).length;
  return names.map((name, index) => (count(name, names.length) > 1 ? `${name} #${count(name, index + 1)}` : name));
};

/** The answers go to standard output, and all else to standard error. */
export const printOutcomes = ({ out, err }: Terminal, runs: ReadonlyArray<Outcome>): void => {
  const labels = labelsOf(runs);
  for (const [index, outcome] of runs.entries()) {
    if (runs.length > 1) out.write(`${index > 0 ? "\n" : ""}${out.paint("bold", `## ${labels[index]}`)}\n\n`);
    const answer =
      outcome.data === null ? printable(outcome.text).trimEnd() : printable(JSON.stringify(outcome.data, null, 2));
    if (answer) out.write(`${answer}\n`);
    err.write(`${answer && out.isTerminal ? "\n" : ""}${footer(err, outcome)}`);
  }
};

const footer = (screen: Screen, outcome: Outcome): string => {
  const { paint } = screen;
  const { id, failure, warnings, workspace, status } = outcome;
  const summary = `${hasEnded(outcome) ? "" : `${status} · `}${describeRun(outcome)}`;
  // An id that the terminal breaks in two cannot be copied.
  const fits = !screen.isTerminal || `✓ ${summary} · run ${id}`.length <= screen.columns();
  return [
    ...warnings.map(({ message }) => `${paint("yellow", "warning:")} ${printable(message)}\n`),
    failure ? problemText(screen, failure.kind, failure) : "",
    workspace ? workspaceText(screen, id, workspace) : "",
    `${statusMark(screen, outcome)} ${paint("dim", `${summary}${fits ? " · " : "\n  "}run ${id}`)}\n`,
  ].join("");
};

export const fileLine = ({ path, change, from }: Workspace["files"][number]): string =>
  `  ${change.padEnd(8)} ${from === undefined ? "" : `${fileName(from)} → `}${fileName(path)}`;

const workspaceText = ({ paint }: Screen, id: string, workspace: Workspace): string => {
  const { files, check } = workspace;
  const lines = [
    files.length === 0 ? describeNoChange(workspace) : "Changed in the worktree:",
    ...files.slice(0, FILES_SHOWN).map(fileLine),
  ];
  if (files.length > FILES_SHOWN) lines.push(`  and ${files.length - FILES_SHOWN} more`);
  lines.push(...describeLeftOut(workspace, id));
  if (check?.exitCode === 0) lines.push(`${paint("green", "check passed:")} ${oneLine(check.command, 200)}`);
  else if (check) {
    const label = check.exitCode === null ? "check was stopped:" : `check failed with exit ${check.exitCode}:`;
    const tail = printable(check.output).trimEnd().split("\n").slice(-20).filter(Boolean);
    lines.push(`${paint("red", label)} ${oneLine(check.command, 200)}`, ...tail.map((line) => `  ${line}`));
  }
  if (files.length > 0) lines.push(`Next: subagent diff ${id}, then apply or discard.`);
  return `${lines.join("\n")}\n`;
};
