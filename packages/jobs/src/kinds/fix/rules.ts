// When a fix stops, and what remains. Everything here is pure.
import type { Failure } from "@pi-cli-subagent/core";
import type { Finding, FixResult, FixRound, Severity } from "@pi-cli-subagent/review";
import { atOrAbove, matchFindings } from "@pi-cli-subagent/review/internal";
import { oneLine } from "@pi-cli-subagent/system";

export interface Rules {
  readonly failOn: Severity;
  readonly maxRounds: number;
  readonly check: string | undefined;
  readonly isBudget: (failure: Failure) => boolean;
}

/** The rules, with the findings whose scripts must pass. */
type Demands = Rules & { readonly reproduced: ReadonlyArray<Finding> };

export interface Ending {
  readonly stop: NonNullable<FixResult["stop"]>;
  readonly reason: string;
  readonly failure: Failure | null;
}

/** `rounds` begins with the start. `undefined` means that another round is due. */
export const whyStop = (rounds: ReadonlyArray<FixRound>, rules: Demands): Ending | undefined => {
  const last = rounds.at(-1);
  if (last === undefined) return undefined;
  const { failure } = last;
  if (failure) {
    const stop = failure.kind === "cancelled" ? "cancelled" : rules.isBudget(failure) ? "budget" : "failed";
    return { stop, reason: failure.message, failure };
  }
  if (isClean(last, rules)) return { stop: "clean", reason: describeEvidence(rules), failure: null };
  const stuck = whyStuck(rounds, rules.failOn);
  if (stuck) return { stop: "no-progress", reason: stuck, failure: null };
  const reason = `It has had the ${rules.maxRounds === 1 ? "one round" : `${rules.maxRounds} rounds`} that --rounds allows.`;
  return last.number >= rules.maxRounds ? { stop: "rounds", reason, failure: null } : undefined;
};

/** Each part must have been seen to pass in this round. What did not run counts against it. */
const isClean = (round: FixRound, { failOn, check, reproduced }: Demands): boolean =>
  round.review?.status === "complete" &&
  !hasWork(round, failOn) &&
  (check === undefined || round.check?.exitCode === 0) &&
  reproduced.every((finding) => hasPassed(finding, round));

export const hasWork = ({ findings, unreviewed }: FixRound, failOn: Severity): boolean =>
  atOrAbove(findings, failOn).length + unreviewed.length > 0;

const hasPassed = ({ reproduction }: Finding, { reproductions }: FixRound): boolean =>
  reproductions.some(({ script, exitCode }) => script === reproduction?.script && exitCode === 0);

const describeEvidence = ({ failOn, check, reproduced }: Demands): string =>
  [
    `A complete review found nothing at ${failOn} or above.`,
    check === undefined ? "No check was run: --check names one." : "The check passed.",
    ...(reproduced.length > 0 ? ["Every reproduction passed."] : []),
  ].join(" ");

const whyStuck = (rounds: ReadonlyArray<FixRound>, failOn: Severity): string | undefined => {
  const last = rounds.at(-1);
  if (last?.fix?.isNew === false) return "The fixer changed nothing, or only undid an earlier round.";
  if (last?.review?.status === "no-change") return "The whole change was undone, so there is nothing left to review.";
  if (rounds.length < 3) return undefined;
  const [twice] = rounds
    .slice(-3)
    .map(({ findings }) => atOrAbove(findings, failOn))
    .reduce((earlier, later) => matchFindings(earlier, later).map(([, again]) => again));
  return twice && `A finding is still there after two fixes: ${oneLine(twice.title, 200)}`;
};

/**
 * The findings after a review. `round` still has those from before it. One goes only when a complete review does not
 * raise it, and its reproduction, if it has one, has passed.
 */
export const remainingAfter = (
  round: FixRound,
  { findings: raised, status }: { readonly findings: ReadonlyArray<Finding>; readonly status: string },
  { reproduced, failOn }: Pick<Demands, "reproduced" | "failOn">,
): Finding[] => {
  const held = [
    ...(status === "complete" ? [] : round.findings),
    ...reproduced.filter((finding) => !hasPassed(finding, round)),
  ];
  // To be raised again as less severe does not take a finding below the threshold while its script fails.
  const replaced = new Set(matchFindings(held, atOrAbove(raised, failOn)).map(([earlier]) => earlier));
  const again = new Set(matchFindings(round.findings, raised).map(([, now]) => now));
  const all = [
    ...held.flatMap((finding): Finding[] => (replaced.has(finding) ? [] : [{ ...finding, history: "open" }])),
    ...raised.map((finding): Finding => ({ ...finding, history: again.has(finding) ? "open" : "new" })),
  ];
  return all.filter(({ id }, at) => all.findIndex((other) => other.id === id) === at);
};

/** Adds the findings whose scripts every later round must pass. */
export const withReproduced = (
  known: ReadonlyArray<Finding>,
  findings: ReadonlyArray<Finding>,
  failOn: Severity,
): Finding[] =>
  atOrAbove([...known, ...findings], failOn)
    .filter(({ verdict, reproduction }) => verdict === "reproduced" && reproduction)
    .filter(
      ({ reproduction }, at, all) =>
        all.findIndex((other) => other.reproduction?.script === reproduction?.script) === at,
    );
