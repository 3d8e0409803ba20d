import { hasEnded, type Outcome } from "@pi-cli-subagent/core";
import {
  type ChangedFile,
  type ChangeView,
  type CheckView,
  describePath,
  firstItems,
  viewOutcome,
} from "@pi-cli-subagent/presentation";
import { oneLine, printable } from "@pi-cli-subagent/system";
import { problemText, type Screen, type Terminal } from "../terminal.ts";

const FILES_SHOWN = 30;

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
  const { status, summary, failure, warnings, change, check, next } = viewOutcome(outcome);
  const facts = [...(hasEnded(outcome) ? [] : [status.label]), ...summary].join(" · ");
  // An id that the terminal breaks in two cannot be copied.
  const fits = !screen.isTerminal || `${status.mark} ${facts} · run ${outcome.id}`.length <= screen.columns();
  const lines = [
    ...warnings.map((warning) => `${paint("yellow", "warning:")} ${printable(warning)}`),
    ...(failure ? [problemText(screen, failure.kind, failure).trimEnd()] : []),
    ...(change ? changeLines(change) : []),
    ...(check ? checkLines(screen, check) : []),
    ...(next ? [`Next: ${next.diff}, then apply or discard.`] : []),
    `${paint(status.color, status.mark)} ${paint("dim", `${facts}${fits ? " · " : "\n  "}run ${outcome.id}`)}`,
  ];
  return `${lines.join("\n")}\n`;
};

export const fileLine = (file: ChangedFile): string => `  ${file.change.padEnd(8)} ${describePath(file)}`;

const changeLines = ({ files, noChange, leftOut }: ChangeView): string[] => [
  noChange ?? "Changed in the worktree:",
  ...firstItems(files.map(fileLine), FILES_SHOWN, "  "),
  ...leftOut,
];

const checkLines = ({ paint }: Screen, { result, command, exitCode, output }: CheckView): string[] => {
  if (result === "passed") return [`${paint("green", "check passed:")} ${oneLine(command, 200)}`];
  const label = result === "stopped" ? "check was stopped:" : `check failed with exit ${exitCode}:`;
  const tail = printable(output).trimEnd().split("\n").slice(-20).filter(Boolean);
  return [`${paint("red", label)} ${oneLine(command, 200)}`, ...tail.map((line) => `  ${line}`)];
};
