import * as Order from "effect/Order";
import { compareFindings } from "../findings/merge.ts";
import { type FullFinding, Verdict } from "../report.ts";
import { CROSS_CHECK_LIMITS } from "./limits.ts";

/** A finding with its verdict, and the id of the one that its examiner takes for the same defect. */
export interface Examined {
  readonly finding: FullFinding;
  readonly duplicateOf?: string | null;
}

export const isNearby = (a: FullFinding, b: FullFinding): boolean =>
  a.file === b.file &&
  (a.line === null || b.line === null
    ? a.line === b.line
    : Math.abs(a.line - b.line) <= CROSS_CHECK_LIMITS.duplicateLines);

/** A finding holds one script, and a fix must pass every script that has shown a defect. */
const mayJoin = (a: FullFinding, b: FullFinding): boolean =>
  isNearby(a, b) &&
  (a.verdict !== "reproduced" || b.verdict !== "reproduced" || a.reproduction?.script === b.reproduction?.script);

/** Joins the findings that examiners call one defect, where each of them is near all the others. */
export const joinDuplicates = (examined: ReadonlyArray<Examined>): FullFinding[] => {
  const groups = new Map(examined.map((one) => [one.finding.id, [one]]));
  for (const { finding, duplicateOf } of examined) {
    const [own, other] = [groups.get(finding.id), groups.get(duplicateOf ?? "")];
    if (!own || !other || own === other) continue;
    if (!own.every((a) => other.every((b) => mayJoin(a.finding, b.finding)))) continue;
    const joined = [...other, ...own];
    for (const member of joined) groups.set(member.finding.id, joined);
  }
  return [...new Set(groups.values())].flatMap(join).sort(compareFindings);
};

/** The worst member leads, and the verdict is the one that is most in the finding's favour. */
const join = (group: ReadonlyArray<Examined>): FullFinding[] => {
  const members = group.map(({ finding }) => finding).sort(compareFindings);
  const [leader] = members;
  if (leader === undefined) return [];
  // To reject a finding as a duplicate does not say that the defect is not there.
  const [judged] = group
    .flatMap(({ finding, duplicateOf }) => (finding.verdict === "rejected" && duplicateOf ? [] : [finding]))
    .sort((a, b) => strength(a) - strength(b));
  const { verdict, examination, reproduction } = judged ?? { ...leader, verdict: "uncertain" as const };
  return [
    {
      ...leader,
      agents: [...new Set(members.flatMap(({ agents }) => agents))].sort(Order.String),
      wordings: members.flatMap(({ wordings }) => wordings),
      history: members.some(({ history }) => history === "open") ? "open" : leader.history,
      verdict,
      examination,
      reproduction,
    },
  ];
};

const strength = ({ verdict }: FullFinding): number => Verdict.literals.indexOf(verdict ?? "uncertain");
