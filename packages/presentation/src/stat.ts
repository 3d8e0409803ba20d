import type { Outcome } from "@pi-cli-subagent/core";
import { formatCost, oneLine } from "@pi-cli-subagent/system";
import { type ChangedFile, describeLeftOut, describeNoChange, describePath, hasLeftOutWork } from "./change.ts";
import { viewCheck, viewStatus } from "./outcome.ts";
import { abbreviate } from "./summary.ts";
import { alignColumns, count } from "./text.ts";

type CountedFile = ChangedFile & Readonly<Record<"additions" | "deletions", number | null>>;
type Stat = Parameters<typeof hasLeftOutWork>[0] & { readonly files: ReadonlyArray<CountedFile> };

interface Attempt {
  readonly run: Outcome;
  readonly tokens: number | null;
  readonly costUsd: number | null;
  readonly landing: string | null;
  readonly change: Stat | null;
  readonly problem: string | null;
}

const UNKNOWN = "?";

/** `passed`, `failed` or `stopped`, if the run had a check. */
export const checkResult = ({ workspace }: Pick<Outcome, "workspace">): string | undefined =>
  workspace?.check ? viewCheck(workspace.check).result : undefined;

/** The lines of `diff --stat`: one change's files, or a table of several. An agent's text in them is printable. */
export const describeStat = (attempts: ReadonlyArray<Attempt>, program?: string): string[] => {
  const [only, second] = attempts;
  return only?.change && !second ? describeFiles(only, only.change, program) : describeAttempts(attempts);
};

const lineCounts = (files: ReadonlyArray<CountedFile>): string => {
  const sum = (key: "additions" | "deletions"): number => files.reduce((total, file) => total + (file[key] ?? 0), 0);
  return `+${sum("additions")} -${sum("deletions")}`;
};

const describeFiles = ({ run, tokens, costUsd, landing }: Attempt, change: Stat, program?: string): string[] => {
  const { files } = change;
  const rows = files.map((file) => [
    file.change,
    file.additions === null ? "binary" : lineCounts([file]),
    describePath(file) + (file.runsLater ? `  runs by itself later: ${file.runsLater}` : ""),
  ]);
  const check = checkResult(run);
  const facts = [
    files.length > 0 && `${count(files.length, "file")}, ${lineCounts(files)}`,
    run.failure?.kind,
    check && `check ${check}`,
    tokens !== null && `${abbreviate(tokens)} tokens`,
    costUsd !== null && formatCost(costUsd),
    landing,
  ].filter(Boolean);
  return [
    ...(files.length > 0 ? alignColumns(rows).map((line) => `  ${line}`) : [describeNoChange(change)]),
    ...describeLeftOut(change, run.id, program),
    ...(facts.length > 0 ? [facts.join(" · ")] : []),
  ];
};

const describeAttempts = (attempts: ReadonlyArray<Attempt>): string[] => {
  const rows = attempts.map(({ run, tokens, costUsd, landing, change }) => [
    run.id,
    oneLine(run.model.requested ? `${run.agent}:${run.model.requested}` : run.agent, 24),
    landing ?? viewStatus(run).label,
    checkResult(run) ?? "none",
    change ? String(change.files.length) : UNKNOWN,
    change ? lineCounts(change.files) : UNKNOWN,
    tokens === null ? UNKNOWN : abbreviate(tokens),
    costUsd === null ? UNKNOWN : formatCost(costUsd),
  ]);
  const notes = attempts.flatMap(({ run, change, problem, landing }) => {
    if (problem) return landing === "discarded" ? [] : [`${run.id}: ${oneLine(problem, 300)}`];
    return change && hasLeftOutWork(change) ? [`${run.id} also wrote files that its change leaves out.`] : [];
  });
  return [
    ...alignColumns([["RUN", "AGENT", "STATUS", "CHECK", "FILES", "LINES", "TOKENS", "COST"], ...rows]),
    ...(rows.flat().includes(UNKNOWN) ? [`${UNKNOWN} is not known.`] : []),
    ...notes,
  ];
};

/** What a list says of a run where it has no columns for it: `check failed`, `applied`, `follows 3fa9…`. */
export const listNotes = (run: Outcome, landing: string | undefined): string[] => {
  const check = checkResult(run);
  return [check && `check ${check}`, landing, run.resumedFrom && `follows ${run.resumedFrom}`].flatMap(
    (note) => note || [],
  );
};
