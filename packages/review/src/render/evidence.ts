// The words that every format has for a finding's verdict, its reproduction, and why it is set aside or gone.
import { count } from "@pi-cli-subagent/presentation";
import { oneLine, printable } from "@pi-cli-subagent/system";
import type { Finding, Reproduction, SetAside, Trial, Verdict } from "../report.ts";

const MAX_LINES = { script: 60, patch: 30, output: 12 } as const;

const VERDICTS: Record<Verdict, string> = {
  reproduced: "Reproduced",
  confirmed: "Confirmed",
  uncertain: "Uncertain",
  rejected: "Rejected",
};

const TREES: Record<Trial["on"], string> = {
  reviewed: "On the reviewed version",
  patched: "With the patch",
  base: "On the base",
};

export const GONE_MEANS = "Raised by an earlier review and not by this one. That does not show that they were fixed.";

/** `label` is ours. `words` are the examiner's, whose own verdict may have been another. */
export const verdictOf = ({ verdict, examination }: Finding): { label: string; words: string } | undefined =>
  verdict
    ? { label: `${VERDICTS[verdict]}.`, words: examination ? `${examination.agent}: ${examination.reason}` : "" }
    : undefined;

export interface Exhibit {
  readonly caption: string;
  /** Printable, and cut to a length that can be read. It may be empty. */
  readonly text: string;
}

/** The script, the patch, and what each trial printed. */
export const exhibitsOf = ({ script, patch, trials }: Reproduction): Exhibit[] => [
  { caption: trials.length === 0 ? "The script, which was not run" : "The script", text: cut(script, "script") },
  ...(patch === null ? [] : [{ caption: "The patch", text: cut(patch, "patch") }]),
  ...trials.map(({ on, exitCode, output }) => ({
    caption: `${TREES[on]}: ${exitCode === null ? "no result" : `exit ${exitCode}`}`,
    text: cut(output, "output"),
  })),
];

/** Keeps the start of a script or a patch, and the end of an output. */
const cut = (text: string, sort: keyof typeof MAX_LINES): string => {
  const lines = printable(text).replace(/^\n+/, "").trimEnd().split("\n");
  const limit = MAX_LINES[sort];
  if (lines.length <= limit + 1) return lines.join("\n");
  const note = `[${count(lines.length - limit, "more line")} in the JSON report]`;
  return (sort === "output" ? [note, ...lines.slice(-limit)] : [...lines.slice(0, limit), note]).join("\n");
};

export const whySetAside = ({ because, reason, examination, agents }: SetAside): string => {
  const saying = (words: string | undefined): string => (words?.trim() ? `: ${oneLine(words, 1000)}` : ".");
  if (because === "dismissed") return `Dismissed${saying(reason)}`;
  if (because === "rejected")
    return `Rejected${examination ? ` by ${examination.agent}` : ""}${saying(examination?.reason)}`;
  return `Not enough agreement: raised by ${agents.join(", ")} only.`;
};
