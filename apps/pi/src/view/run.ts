import { hasEnded, type Outcome, type Workspace } from "@pi-cli-subagent/core";
import { oneLine } from "@pi-cli-subagent/system";
import { drawFiles } from "./change.ts";
import { type Look, paragraph } from "./lines.ts";
import { markdown } from "./markdown.ts";
import { summary } from "./summary.ts";

/** In characters. Pi draws the whole conversation again at each resize. */
const SHOWN = 100_000;

export const spaced = (sections: ReadonlyArray<ReadonlyArray<string>>): string[] =>
  sections.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : [])).slice(1);

/** One run, expanded. */
export const drawRun = (run: Outcome, look: Look): string[] => {
  const { id, failure, warnings, workspace, usage } = run;
  const facts = [
    choice("model", run.model),
    choice("effort", run.effort),
    hasEnded(run) && run.containment !== null && usage.costUsd === null ? "cost: not reported" : "",
    failure?.kind === "invalid-request" ? "" : `run ${id}`,
  ];
  return spaced([
    [
      ...summary(run, look),
      ...(failure ? paragraph(look, "error", failure.message) : []),
      ...(failure?.hint ? paragraph(look, "muted", failure.hint) : []),
    ],
    answer(run, look),
    workspace ? change(id, workspace, look) : [],
    [
      ...warnings.flatMap(({ message }) => paragraph(look, "warning", `warning: ${message}`)),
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

const change = (id: string, { files, check, ...seen }: Workspace, look: Look): string[] => [
  ...drawFiles({ files, ...seen }, id, look),
  ...(check?.exitCode === 0 ? paragraph(look, "success", `check passed: ${check.command}`) : []),
  ...(check && check.exitCode !== 0
    ? [
        ...paragraph(look, "error", `check ${check.exitCode === null ? "stopped" : "failed"}: ${check.command}`),
        ...paragraph(look, "dim", check.output.slice(-2000).trim()),
      ]
    : []),
  ...(files.length > 0 ? paragraph(look, "accent", `/subagent apply ${id} shows the diff and asks first.`) : []),
];
