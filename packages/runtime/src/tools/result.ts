import type { Outcome } from "@pi-cli-subagent/core";
import {
  fixResult,
  hasReport,
  isFinished,
  type JobResult,
  type RunList,
  reviewResult,
  type TaggedResult,
  type UsageReport,
  untagged,
} from "@pi-cli-subagent/jobs";
import {
  type CheckView,
  describeRun,
  describeUsage,
  firstItems,
  listNotes,
  viewChange,
  viewOutcome,
} from "@pi-cli-subagent/presentation";
import type { FixResult, ReviewReport } from "@pi-cli-subagent/review";
import { oneLine } from "@pi-cli-subagent/system";
import type { Change } from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import { cut, cutAnswer, endOf, RESULT_LIMIT, startOf } from "./cut.ts";

/** MCP's `structuredContent` and Pi's `details`. Some clients show the model this alone, so `note` is in it. */
export type ToolDetails = JobResult & {
  /** What the caller should do or know next. */
  readonly note?: string;
  readonly diff?: Pick<Change, "files" | "leftOut"> & { readonly patch: string };
  /** How much of the answer, the patch or the findings the caller asked to skip. */
  readonly offset?: number;
};

export interface ToolResult {
  /** The result as text, for a model to read. */
  readonly text: string;
  readonly details: ToolDetails;
  readonly isError: boolean;
}

interface ResultOptions {
  /** How much of the answer, the patch or the findings to skip. */
  readonly offset?: number;
  readonly program?: string;
}

/** For the answers of one text together, which leaves room for what stands around them. */
const ANSWER_LIMIT = RESULT_LIMIT - 4000;
const LISTED_FILES = 100;

export const withNote = (details: ToolDetails, ...notes: ReadonlyArray<string | false | undefined>): ToolDetails => {
  const note = [details.note, ...notes].filter(Boolean).join("\n");
  return note ? { ...details, note } : details;
};

/** The same result with more for the model to know, wherever it looks. */
export const addNotes = (result: ToolResult, notes: ReadonlyArray<string | undefined>): ToolResult => ({
  ...result,
  text: [result.text, ...notes].filter(Boolean).join("\n\n"),
  details: withNote(result.details, ...notes),
});

export const toolResult = Effect.fnUntraced(function* (
  whole: TaggedResult,
  { offset = 0, program = "subagent" }: ResultOptions = {},
): Effect.fn.Return<ToolResult> {
  const rest = offset > 0 ? skip(whole, offset) : whole;
  const details = { ...untagged(rest), ...(offset > 0 && { offset }) };
  const { runs } = rest;
  const text =
    rest.kind === "review"
      ? yield* reportText(rest.report, offset)
      : rest.kind === "fix"
        ? yield* fixText(rest.report, program)
        : runs.map((run) => runText(run, Math.floor(ANSWER_LIMIT / runs.length), offset, program)).join("\n\n");
  const hasFailed =
    (rest.kind === "review" && rest.report.status === "incomplete") ||
    (rest.kind === "fix" && rest.report.failure !== null) ||
    runs.some(({ failure }) => failure !== null);
  // A model that is told of an error tries again, and would not wait for the runs that go on.
  return addNotes({ text, details, isError: hasFailed && isFinished(whole) }, [noteFor(whole, program)]);
});

const skip = (result: TaggedResult, offset: number): TaggedResult =>
  result.kind === "review"
    ? reviewResult({ ...result.report, findings: result.report.findings.slice(offset) })
    : result.kind === "fix"
      ? fixResult({ ...result.report, findings: result.report.findings.slice(offset) })
      : { kind: "runs", runs: result.runs.map((run) => ({ ...run, text: run.text.slice(offset), data: null })) };

/** The one id that stands for all these runs. A review is collected by its group, which gives the report. */
export const idOf = (runs: ReadonlyArray<Outcome>, isReview: boolean): string =>
  (runs.length > 1 || isReview ? runs[0]?.groupId : runs[0]?.id) ?? "";

export const howToWait = (id: string): string =>
  `For the answer, call dispatch_runs with action "wait" and id "${id}". Do not dispatch it again.`;

const noteFor = (result: TaggedResult, program: string): string | undefined => {
  const { runs } = result;
  if (!isFinished(result)) return `This has not ended, and it goes on. ${howToWait(idOf(runs, hasReport(result)))}`;
  if (result.kind === "fix") {
    const { stop, hasChange, groupId } = result.report;
    const where = `The change is in a worktree. dispatch_runs with action "diff" and id "${groupId}" shows it. Only the user applies it.`;
    return (
      [
        stop !== "clean" && "This did not end clean. Tell the user what remains, and do not start it again unasked.",
        hasChange && where,
      ]
        .filter(Boolean)
        .join(" ") || undefined
    );
  }
  if (result.kind === "review" && result.report.status === "incomplete")
    return `This review is incomplete, so a lack of findings proves nothing. ${runs.length === 0 ? "Every change was left out." : "The runs say what failed."}`;
  const changed = runs.filter(({ workspace }) => workspace?.files.length);
  const partial = runs.find((run) => viewOutcome(run).change?.hasLeftOutWork);
  if (partial) {
    return `The change is in a worktree, and leaves out files that the agent wrote. dispatch_runs with action "diff" shows it and names them. Only the user applies it: \`${program} apply ${runs.length === 1 ? partial.id : "ID"} --include-ignored .\` takes the ignored ones too.`;
  }
  const id = changed.length === 1 ? changed[0]?.id : "ID";
  return changed.length > 0
    ? `The change is in a worktree. dispatch_runs with action "diff" shows it. Only the user applies it, with \`${program} apply ${id}\`.`
    : undefined;
};

const reportText = Effect.fnUntraced(function* (report: ReviewReport, offset: number): Effect.fn.Return<string> {
  const { renderReport } = yield* Effect.promise(() => import("@pi-cli-subagent/review"));
  const text = renderReport(report, { format: "text", width: 200 }).trimEnd();
  const { otherCounts } = yield* Effect.promise(() => import("@pi-cli-subagent/review/internal"));
  const start = startOf(text, ANSWER_LIMIT);
  return [
    offset > 0 && `[The first ${offset} findings are skipped, and not counted below.]`,
    start,
    start.length < text.length && `[Cut here. \`subagent show ${idOf(report.runs, true)}\` prints the whole.]`,
    start.length < text.length && otherCounts(report).join(" "),
  ]
    .filter(Boolean)
    .join("\n");
});

/** A text that is too long loses its middle, since its end says why it stopped. */
const fixText = Effect.fnUntraced(function* (result: FixResult, program: string): Effect.fn.Return<string> {
  const { renderFix } = yield* Effect.promise(() => import("@pi-cli-subagent/review"));
  const text = renderFix(result, { width: 200, program }).trimEnd();
  if (startOf(text, ANSWER_LIMIT) === text) return text;
  const note = `[Cut here. \`subagent show ${result.groupId}\` prints the whole.]`;
  return [startOf(text, ANSWER_LIMIT - 4000), note, endOf(text, 4000)].join("\n");
});

const runLine = (run: Outcome): string => `[${describeRun(run)} · run ${run.id}]`;

const runText = (run: Outcome, limit: number, offset: number, program: string): string => {
  const { failure, warnings, change, check } = viewOutcome(run, program);
  const files = change?.files.map((file) => `${file.change} ${JSON.stringify(file.path)}`) ?? [];
  return [
    runLine(run),
    ...(failure
      ? [`${failure.kind}: ${startOf(failure.message, 4000)}`, failure.hint, run.text && "The answer so far:"]
      : []),
    cutAnswer(run, limit, offset),
    ...(change ? [change.noChange ?? "Changed files:", ...firstItems(files, LISTED_FILES), ...change.leftOut] : []),
    check && checkText(check),
    ...warnings.slice(0, 10).map((warning) => `Warning: ${oneLine(warning, 300)}`),
  ]
    .filter(Boolean)
    .join("\n");
};

const checkText = ({ result, exitCode, output }: CheckView): string => {
  if (result === "passed") return "The check passed.";
  const ending = result === "stopped" ? "was stopped before it ended" : `failed (exit ${exitCode})`;
  return `The check ${ending}:\n${output.slice(-4000)}`;
};

/** A run with its answer shortened, so that a list or a patch has room. */
const brief = (run: Outcome): Outcome => ({ ...run, text: oneLine(run.text, 200), data: null });

export const diffResult = (
  runs: ReadonlyArray<Outcome>,
  change: Change,
  { offset = 0, program }: ResultOptions,
): ToolResult => {
  const { files, leftOut } = change;
  const id = idOf(runs, false);
  const view = viewChange(change, id, program);
  const patch = Buffer.from(change.patch).toString("utf8").slice(offset);
  const risky = files.flatMap(({ path, runsLater }) =>
    runsLater ? [`${JSON.stringify(path)} runs by itself later: ${runsLater}\n`] : [],
  );
  const shown = cut(patch, ANSWER_LIMIT, { action: "diff", id, offset });
  return {
    text: [
      ...view.leftOut,
      view.noChange ?? risky.slice(0, LISTED_FILES).join("") + (shown || "The patch ends before that."),
    ].join("\n"),
    details: {
      runs: runs.map(brief),
      diff: { files, patch, ...(leftOut && { leftOut }) },
      ...(offset > 0 && { offset }),
    },
    isError: false,
  };
};

export const listResult = ({ runs, landings, total, problems }: RunList): ToolResult =>
  addNotes(
    {
      text: runs
        .map(
          (run) =>
            `${[`${runLine(run)} group ${run.groupId}`, ...listNotes(run, landings?.[run.id])].join(", ")}: ${run.title}`,
        )
        .join("\n"),
      details: { runs: runs.map(brief) },
      isError: false,
    },
    [
      `${runs.length} of ${total} runs. The action "show" gives a whole answer.`,
      ...problems.slice(0, 5).map(({ message }) => message),
    ],
  );

export const usageResult = (report: UsageReport): ToolResult =>
  addNotes({ text: "", details: { runs: [] }, isError: false }, [
    firstItems(describeUsage(report), 200).join("\n"),
    ...report.problems.slice(0, 5).map(({ message }) => message),
  ]);
