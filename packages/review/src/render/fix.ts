import type { Outcome } from "@pi-cli-subagent/core";
import { totalTokens } from "@pi-cli-subagent/core/internal";
import { abbreviate, count, describeSum, fileName, firstItems } from "@pi-cli-subagent/presentation";
import { formatCost, oneLine } from "@pi-cli-subagent/system";
import { fillFindings } from "../fill-report.ts";
import type { Severity } from "../findings/answer.ts";
import { atOrAbove, type FixResult, type FixRound } from "../fix/result.ts";
import { cut } from "../quote.ts";
import { whySetAside } from "./evidence.ts";
import { briefLines, findingLines } from "./text-finding.ts";
import { joinSections, listLines, makeLayout, type TextOptions } from "./text-layout.ts";

export interface FixTextOptions extends TextOptions {
  /** What the user types, for the commands that it names. Default: `subagent`. */
  readonly program?: string | undefined;
  /** False when the rounds were shown as they happened. */
  readonly showsRounds?: boolean | undefined;
}

const PATHS_SHOWN = 10;
const ANSWER_LENGTH = 1500;
const OUTPUT_LINES = 20;

/** `Round 1: claude made a fix · check passed · codex reviewed: nothing to fix`, and a line for any edited tests. */
export const describeRound = (round: FixRound, failOn: Severity): string[] => {
  const { number, fix, check, reproductions, failure, tests } = round;
  const passing = reproductions.filter(({ exitCode }) => exitCode === 0).length;
  const parts = [
    fix && `${oneLine(fix.agent, 40)} ${fix.isNew ? "made a fix" : failure ? "did not finish" : "changed nothing"}`,
    check && `check ${check.exitCode === 0 ? "passed" : check.exitCode === null ? "was stopped" : "failed"}`,
    reproductions.length > 0 && `${passing} of ${count(reproductions.length, "reproduction")} passed`,
    describeReview(round, failOn),
    failure?.kind,
  ];
  return [
    `${number === 0 ? "Start" : `Round ${number}`}: ${parts.filter(Boolean).join(" · ")}`,
    ...(tests.length > 0 ? [`  Tests changed: ${describeFiles(tests)}`] : []),
  ];
};

const describeReview = ({ review, findings }: FixRound, failOn: Severity): string | undefined => {
  if (review === null) return undefined;
  if (review.status === "no-change") return "no change is left to review";
  const toFix = atOrAbove(findings, failOn);
  const open = toFix.filter(({ history }) => history === "open").length;
  const found = `${toFix.length === 0 ? "nothing" : count(toFix.length, "finding")} to fix${open > 0 ? `, ${open} as before` : ""}`;
  const by = oneLine(review.reviewers.join(", "), 100);
  return review.status === "complete" ? `${by} reviewed: ${found}` : `incomplete review${by && ` by ${by}`}`;
};

const describeFiles = (files: FixRound["tests"]): string =>
  firstItems(
    files.map(({ change, path, from }) => `${change} ${fileName(from ?? path)}`),
    PATHS_SHOWN,
  ).join(", ");

/** What happened, what remains, why it stopped, and the next command. */
export const renderFix = (result: FixResult, options: FixTextOptions = {}): string => {
  const { root, failOn, stop, reason, failure } = result;
  const layout = makeLayout(options);
  const { block } = layout;
  const rounds = [...(result.start ? [result.start] : []), ...result.rounds];
  const last = rounds.at(-1);
  const { findings, setAside } = fillFindings({
    findings: result.findings,
    setAside: lastReview(result)?.setAside ?? [],
  });
  const toFix = atOrAbove(findings, failOn);
  const lesser = findings.filter((finding) => !toFix.includes(finding));
  const failed = (title: string, output: string): string[] => [
    ...block(oneLine(title, 300), 0, "red"),
    ...block(output.split("\n").slice(-OUTPUT_LINES).join("\n"), 2),
  ];
  const heading =
    stop === null ? "Still running." : stop === "clean" ? "Clean." : `Not clean (${failure?.kind ?? stop}).`;
  const sections = [
    (options.showsRounds === false ? [] : rounds)
      .flatMap((round) => describeRound(round, failOn))
      .flatMap((line) => block(line, line.startsWith(" ") ? 2 : 0)),
    ...result.rounds.map(({ number, fix }) =>
      listLines(
        `What ${oneLine(fix?.agent ?? "", 40)} said in round ${number}`,
        block(cut(fix?.answer ?? "", ANSWER_LENGTH), 2, "dim"),
        layout,
      ),
    ),
    ...toFix.map((finding) => findingLines(finding, { root, files: [] }, layout)),
    listLines(
      `Below ${failOn}, and not fixed`,
      lesser.flatMap((one) => briefLines(one, "", "", layout)),
      layout,
    ),
    listLines(
      "Set aside",
      setAside.flatMap((one) => briefLines(one, "", whySetAside(one), layout)),
      layout,
    ),
    last?.check && last.check.exitCode !== 0
      ? failed(`The check did not pass: ${last.check.command}`, last.check.output)
      : [],
    ...(last?.reproductions ?? []).map(({ title, exitCode, output }) =>
      exitCode === 0 ? [] : failed(`A reproduction did not pass: ${title}`, output),
    ),
    warningsOf(result, last).flatMap((warning) => block(`Warning: ${warning}`, 0, "yellow")),
    [
      ...block(`${heading} ${reason ?? ""}`, 0, ["bold", stop === "clean" ? "green" : "yellow"]),
      ...block(failure?.hint ?? "", 0),
      ...block(describeSpending(result.runs), 0, "dim"),
      // Never wrapped, so that each can be copied.
      ...nextCommands(result, options.program ?? "subagent"),
    ],
  ];
  return joinSections(sections);
};

/** The last round may have had none. */
const lastReview = ({ start, rounds }: FixResult): FixRound["review"] | undefined =>
  [start, ...rounds].findLast((round) => round?.review)?.review;

const warningsOf = (result: FixResult, last: FixRound | undefined): string[] => {
  const { warnings, runs } = result;
  const { tests = [], rules = [], unreviewed = [] } = last ?? {};
  const unseen = firstItems(unreviewed.map(fileName), PATHS_SHOWN).join(", ");
  return [
    ...new Set([
      ...warnings,
      ...runs.flatMap(({ agent, warnings }) => warnings.map(({ message }) => `${agent}: ${message}`)),
      ...(lastReview(result)?.warnings ?? []),
      ...(unseen ? [`Reviewers could not see what the fixer wrote in ${unseen}.`] : []),
      ...(rules.length > 0 ? [`The fixer changed rules for reviewers or for git: ${describeFiles(rules)}.`] : []),
      ...(tests.length > 0 ? [`The fixer changed tests, so read them before you apply: ${describeFiles(tests)}.`] : []),
    ]),
  ];
};

const describeSpending = (runs: ReadonlyArray<Outcome>): string => {
  const usages = runs.flatMap(({ containment, usage }) => (containment === null ? [] : [usage]));
  const total = (amounts: ReadonlyArray<number | null>, format: (sum: number) => string): string | false => {
    const known = amounts.filter((amount) => amount !== null);
    return (
      known.length > 0 &&
      describeSum(
        known.reduce((a, b) => a + b),
        amounts.length - known.length,
        format,
      )
    );
  };
  const tokens = total(usages.map(totalTokens), (sum) => `${abbreviate(sum)} tokens`);
  const cost = total(
    usages.map(({ costUsd }) => costUsd),
    formatCost,
  );
  return [count(runs.length, "run"), tokens, cost].filter(Boolean).join(" · ");
};

const nextCommands = ({ groupId, stop, hasChange, agent }: FixResult, program: string): string[] => {
  if (stop === null) return [];
  const read = `Next: ${program} diff ${groupId}`;
  if (stop === "clean") return hasChange ? [read, `Then: ${program} apply ${groupId}`] : [];
  const carryOn = `${program} fix ${oneLine(agent, 100)} --from ${groupId}`;
  return hasChange ? [read, `To carry on: ${carryOn}`] : [`To carry on: ${carryOn}`];
};
