import { formatCost, oneLine } from "@pi-cli-subagent/system";
import { abbreviate } from "./summary.ts";
import { alignColumns, count, fileName } from "./text.ts";

type Total = Readonly<
  Record<"runs" | "runsWithoutTokens" | "runsWithoutCost", number> & Record<"tokens" | "costUsd", number | null>
>;

interface Report {
  readonly since: string | null;
  readonly total: Total;
  readonly byAgent: ReadonlyArray<Total & { readonly agent: string }>;
  readonly byModel: ReadonlyArray<Total & { readonly agent: string; readonly model: string | null }>;
  readonly byRepository: ReadonlyArray<Total & { readonly repository: string }>;
}

/** The lines of `usage`: three tables and a total. The name comes last, so that a long one breaks no column. */
export const describeUsage = ({ since, total, byAgent, byModel, byRepository }: Report): string[] => {
  const period = since === null || since === "off" ? "on record" : `in the last ${oneLine(since, 20)}`;
  if (total.runs === 0) return [`There are no runs ${period}.`];
  const table = <Row extends Total>(
    heading: string,
    rows: ReadonlyArray<Row>,
    name: (row: Row) => string,
  ): string[][] => [
    ["RUNS", "TOKENS", "COST", heading],
    ...rows.map((row) => [String(row.runs), tokensOf(row), costOf(row), name(row)]),
    [],
  ];
  const gaps = [
    total.runsWithoutTokens > 0 && `${count(total.runsWithoutTokens, "run")} reported no tokens.`,
    total.runsWithoutCost > 0 && `${count(total.runsWithoutCost, "run")} reported no cost.`,
  ].filter(Boolean);
  return [
    ...alignColumns([
      ...table("AGENT", byAgent, ({ agent }) => oneLine(agent, 60)),
      ...table("MODEL", byModel, ({ agent, model }) =>
        oneLine(model ? `${agent}:${model}` : `${agent}, model unknown`, 80),
      ),
      ...table("REPOSITORY", byRepository, ({ repository }) => fileName(repository)),
    ]),
    `${count(total.runs, "run")} ${period} · tokens ${tokensOf(total)} · cost ${costOf(total)}`,
    ...(gaps.length > 0 ? [gaps.join(" ")] : []),
  ];
};

const tokensOf = ({ tokens, runsWithoutTokens }: Total): string => describeSum(tokens, runsWithoutTokens, abbreviate);
const costOf = ({ costUsd, runsWithoutCost }: Total): string => describeSum(costUsd, runsWithoutCost, formatCost);

/** `missing` counts the runs that did not report their part. */
export const describeSum = (sum: number | null, missing: number, format: (sum: number) => string): string =>
  sum === null ? "unknown" : `${missing > 0 ? "at least " : ""}${format(sum)}`;
