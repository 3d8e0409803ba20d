import { hasEnded, type Outcome } from "@pi-cli-subagent/core";
import { count, viewChange, viewOutcome } from "@pi-cli-subagent/presentation";
import { clip, wrap } from "@pi-cli-subagent/presentation/wrap";
import { renderFix, renderReport } from "@pi-cli-subagent/review";
import type { FixResult, ReviewReport } from "@pi-cli-subagent/runtime";
import { type ToolDetails, tagged } from "@pi-cli-subagent/runtime/apps";
import { oneLine } from "@pi-cli-subagent/system";
import stringWidth from "string-width";
import type { Details } from "../call.ts";
import { PROGRAM } from "../names.ts";
import { drawChange, drawPatch } from "./change.ts";
import { hang, type Look, PLAIN, pad, paragraph } from "./lines.ts";
import { markdown } from "./markdown.ts";
import { drawProgress } from "./progress.ts";
import { drawRun, spaced } from "./run.ts";
import { drawSummary } from "./summary.ts";

/** A tool's result or a message. Where Pi itself refused the call, it has none of our details. */
interface Drawable {
  readonly content: string | ReadonlyArray<{ readonly type: string; readonly text?: string }>;
  readonly details?: Details | Record<string, never> | undefined;
}

const RUNS_COLLAPSED = 4;

export const drawResult = ({ content, details }: Drawable, look: Look): string[] => {
  if (!hasRuns(details) || (details.runs.length === 0 && tagged(details).kind === "runs")) {
    const text = typeof content === "string" ? content : content.map((part) => part.text ?? "").join("\n");
    return paragraph(look, "toolOutput", text);
  }
  if ("tails" in details) return drawProgress(details, look);
  return look.expanded ? ["", ...expanded(details, look)] : collapsed(details, look);
};

const hasRuns = (details: Drawable["details"]): details is Details => Array.isArray(details?.runs);

const expanded = (details: ToolDetails, look: Look): string[] => {
  if (details.diff)
    return spaced([
      drawChange(viewChange(details.diff, details.runs[0]?.id ?? "RUN", PROGRAM), look),
      drawPatch(details.diff.patch, look),
    ]);
  const result = tagged(details);
  if (result.kind === "runs") return spaced(details.runs.map((run) => drawRun(run, look)));
  const options = { format: "text", width: look.width, color: true, program: PROGRAM } as const;
  const report = result.kind === "fix" ? renderFix(result.report, options) : renderReport(result.report, options);
  return wrap(report.trimEnd(), look.width);
};

const collapsed = (details: ToolDetails, look: Look): string[] => {
  const { runs } = details;
  const key = look.keys?.keyText("app.tools.expand");
  const hint = key ? look.theme.fg("dim", ` (${key})`) : "";
  const lines = runs.slice(0, RUNS_COLLAPSED).flatMap((run) => drawSummary(run, look));
  const [color, gist] = gistOf(details);
  if (gist === "") return lines;
  const last = (room: number): string => {
    const text = look.theme.fg(color, oneLine(gist, 300));
    if (stringWidth(text + hint) <= room) return text + hint;
    // The hint never cuts a line that fits without it, which may hold an id.
    return room < 30 || stringWidth(text) <= room ? clip(text, room) : clip(text, room - stringWidth(hint)) + hint;
  };
  return [...lines, ...hang("  ", look.width, (room) => [last(room)])];
};

/** The line under a collapsed result: its verdict, its failure or the start of its answer. */
const gistOf = (details: ToolDetails): readonly ["error" | "toolOutput", string] => {
  const { runs } = details;
  const [run] = runs;
  const result = tagged(details);
  if (result.kind === "review")
    return [result.report.status === "incomplete" ? "error" : "toolOutput", verdictOf(result.report)];
  if (result.kind === "fix") return [result.report.failure ? "error" : "toolOutput", fixGist(result.report)];
  if (details.diff) return ["toolOutput", `${count(details.diff.files.length, "file")} changed`];
  if (!run || runs.length > 1) return ["toolOutput", count(runs.length, "run")];
  if (run.failure) return ["error", run.failure.message];
  return ["toolOutput", hasEnded(run) ? answerGist(run) : `in the background: ${run.id}`];
};

const answerGist = (run: Outcome): string => {
  const { text, data } = run;
  const { next } = viewOutcome(run, PROGRAM);
  if (next) return next.apply;
  return data === null ? markdown(text.slice(0, 1000), PLAIN, 1000).join(" ") : JSON.stringify(data);
};

const fixGist = ({ stop, reason, hasChange, groupId, rounds }: FixResult): string => {
  if (stop === null) return `The fix goes on in the background: ${groupId}`;
  if (stop !== "clean") return `Not clean. ${reason}`;
  const tests = rounds.at(-1)?.tests.length ? ", but tests were changed" : "";
  return hasChange ? `Clean${tests}: ${PROGRAM} apply ${groupId}` : `Clean. ${reason}`;
};

const verdictOf = ({ status, findings, setAside = [], gone = [], reviewers, runs }: ReviewReport): string => {
  const [first] = findings;
  const others = [setAside.length > 0 && `${setAside.length} set aside`, gone.length > 0 && `${gone.length} gone`];
  const counts = [first ? count(findings.length, "finding") : status === "complete" && "No findings", ...others];
  const found = counts.filter(Boolean).join(", ");
  const marks = [first?.severity, first?.verdict, first?.history === "open" && "open"].filter(Boolean).join(", ");
  const worst = first ? `${found}; ${marks}: ${first.title}` : found && `${found}.`;
  if (status === "no-change") return "No change to review.";
  if (runs.length === 0) return "Not reviewed: every change was left out.";
  if (status === "running") return "The review goes on in the background.";
  return status === "complete"
    ? worst
    : `Not every ${runs.length > reviewers.length ? "agent" : "reviewer"} finished. ${worst}`;
};

/** An answer that arrived as a message, in a box like a tool's. */
export const drawAnswer = (message: Drawable, look: Look, margin: number): string[] => {
  const { theme, width } = look;
  const side = width > margin * 2 + 8 ? margin : 0;
  const inner = { ...look, width: width - side * 2 };
  const title = hasRuns(message.details) ? (message.details.runs[0]?.title ?? "") : "";
  const head = `${theme.fg("customMessageLabel", theme.bold("subagent"))} ${theme.fg("muted", oneLine(title, 200))}`;
  return ["", clip(head, inner.width), ...drawResult(message, inner), ""].map((line) =>
    theme.bg("customMessageBg", pad(" ".repeat(side) + line, width)),
  );
};
