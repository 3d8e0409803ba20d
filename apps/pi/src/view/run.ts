import { hasEnded, type Outcome } from "@pi-cli-subagent/core";
import { type CheckView, viewOutcome } from "@pi-cli-subagent/presentation";
import { oneLine } from "@pi-cli-subagent/system";
import { PROGRAM } from "../names.ts";
import { drawChange } from "./change.ts";
import { type Look, paragraph } from "./lines.ts";
import { markdown } from "./markdown.ts";
import { drawSummary } from "./summary.ts";

/** In characters. Pi draws the whole conversation again at each resize. */
const SHOWN = 100_000;

export const spaced = (sections: ReadonlyArray<ReadonlyArray<string>>): string[] =>
  sections.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : [])).slice(1);

/** One run, expanded. */
export const drawRun = (run: Outcome, look: Look): string[] => {
  const { id, usage } = run;
  const { failure, warnings, change, check, next } = viewOutcome(run, PROGRAM);
  const facts = [
    choice("model", run.model),
    choice("effort", run.effort),
    hasEnded(run) && run.containment !== null && usage.costUsd === null ? "cost: not reported" : "",
    failure?.kind === "invalid-request" ? "" : `run ${id}`,
  ];
  return spaced([
    [
      ...drawSummary(run, look),
      ...(failure ? paragraph(look, "error", failure.message) : []),
      ...(failure?.hint ? paragraph(look, "muted", failure.hint) : []),
    ],
    answer(run, look),
    [
      ...(change ? drawChange(change, look) : []),
      ...(check ? drawCheck(check, look) : []),
      ...(next ? paragraph(look, "accent", `${next.apply} shows the diff and asks first.`) : []),
    ],
    [
      ...warnings.flatMap((warning) => paragraph(look, "warning", `warning: ${warning}`)),
      ...facts.filter(Boolean).flatMap((fact) => paragraph(look, "dim", fact)),
    ],
  ]);
};

const choice = (label: string, { requested, reported }: Outcome["model"]): string =>
  requested === null && reported === null
    ? ""
    : `${label}: requested ${oneLine(requested ?? "none", 80)}, reported ${oneLine(reported ?? "none", 80)}`;

const answer = ({ id, text, data }: Outcome, look: Look): string[] => {
  const whole = data === null ? text : `~~~\n${JSON.stringify(data, null, 2)}\n~~~`;
  const cut = `Cut at ${SHOWN} of ${whole.length} characters. \`subagent show ${id}\` prints the whole.`;
  return [
    ...markdown(whole.slice(0, SHOWN), look.theme, look.width),
    ...(whole.length > SHOWN ? paragraph(look, "warning", cut) : []),
  ];
};

const drawCheck = ({ result, command, output }: CheckView, look: Look): string[] => [
  ...paragraph(look, result === "passed" ? "success" : "error", `check ${result}: ${command}`),
  ...(result === "passed" ? [] : paragraph(look, "dim", output.slice(-2000).trim())),
];
