import { hasEnded, type Outcome, oneLine } from "@pi-cli-subagent/core";
import type { Change } from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import { describeRun } from "../describe.ts";
import type { JobResult } from "../jobs/job.ts";

/** MCP's `structuredContent` and Pi's `details`. Some clients show the model this alone, so `note` is in it. */
export type ToolDetails = JobResult & {
  /** What the caller should do or know next. */
  readonly note?: string;
  readonly diff?: { readonly files: Change["files"]; readonly patch: string };
};

export interface ToolResult {
  /** The same for a model to read. */
  readonly text: string;
  readonly details: ToolDetails;
  readonly isError: boolean;
}

/** In characters, for all the answers of one result together. */
export const TEXT_LIMIT = 40_000;

export const cut = (text: string, limit: number, whole: string): string =>
  text.length <= limit
    ? text
    : `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, "")}\n[Cut at ${limit} of ${text.length} characters. \`${whole}\` prints the whole.]`;

export const toolResult = Effect.fnUntraced(function* (result: JobResult): Effect.fn.Return<ToolResult> {
  const { runs } = result;
  const note = noteFor(result);
  const isIncomplete = "findings" in result && result.status === "incomplete";
  const body =
    "findings" in result
      ? yield* reportText(result)
      : runs.map((run) => runText(run, Math.floor(TEXT_LIMIT / runs.length))).join("\n\n");
  return {
    text: note ? `${body}\n\n${note}` : body,
    details: note ? { ...result, note } : result,
    isError: isIncomplete || runs.some(({ failure }) => failure !== null),
  };
});

const noteFor = (result: JobResult): string | undefined => {
  const { runs } = result;
  const [first] = runs;
  if (first && !runs.every(hasEnded)) {
    const id = runs.length > 1 || "findings" in result ? first.groupId : first.id;
    return `This has not ended, and it goes on. For the answer, call dispatch_runs with action "wait" and id "${id}". Do not dispatch it again.`;
  }
  return runs.some(({ workspace }) => workspace?.files.length)
    ? 'The change is in a worktree. dispatch_runs with action "diff" shows it. Only the user applies it, with `subagent apply ID`.'
    : undefined;
};

const reportText = (report: Extract<JobResult, { findings: unknown }>): Effect.Effect<string> =>
  Effect.map(
    Effect.promise(() => import("@pi-cli-subagent/review")),
    ({ renderReport }) =>
      cut(
        renderReport(report, { format: "text", width: 200 }).trimEnd(),
        TEXT_LIMIT,
        `subagent show ${report.runs[0]?.groupId}`,
      ),
  );

export const runLine = (run: Outcome): string => `[${run.status} · ${describeRun(run)} · run ${run.id}]`;

const runText = (run: Outcome, limit: number): string => {
  const { id, text, failure, warnings, workspace } = run;
  const files = (workspace?.files ?? []).map(({ change, path }) => `${change} ${JSON.stringify(path)}`);
  const { check } = workspace ?? {};
  return [
    runLine(run),
    ...(failure ? [`${failure.kind}: ${failure.message}`, failure.hint, text && "The answer so far:"] : []),
    cut(text, limit, `subagent show ${id}`),
    workspace &&
      (files.length > 0 ? `Changed files:\n${cut(files.join("\n"), 5000, `subagent diff ${id}`)}` : "No file changed."),
    check &&
      (check.exitCode === 0
        ? "The check passed."
        : `The check failed (exit ${check.exitCode}):\n${check.output.slice(-4000)}`),
    ...warnings.slice(0, 10).map(({ message }) => `Warning: ${oneLine(message, 300)}`),
  ]
    .filter(Boolean)
    .join("\n");
};
