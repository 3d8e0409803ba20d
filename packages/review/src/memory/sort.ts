import { compareSeverity } from "../findings/answer.ts";
import type { FullFinding, FullReport, SetAside } from "../report.ts";
import type { LiveDismissal } from "./dismissal.ts";

export interface SortRules {
  /** By the id of the finding. */
  readonly dismissed?: ReadonlyMap<string, Pick<LiveDismissal, "id" | "reason">> | undefined;
  readonly minAgreement?: number | undefined;
}

/** Moves to `setAside` what no gate is to count, and ranks reproduced findings first within a severity. */
export const sortFindings = (report: FullReport, { dismissed, minAgreement = 1 }: SortRules): FullReport => {
  // A reviewer that did not finish might have agreed.
  const unheard = report.reviewers.filter(({ status }) => status !== "reviewed").length;
  const whyAside = ({ id, verdict, agents }: FullFinding): Omit<SetAside, keyof FullFinding> | undefined => {
    const dismissal = dismissed?.get(id);
    if (dismissal) {
      const { reason } = dismissal;
      return { because: "dismissed", dismissal: dismissal.id, ...(reason !== null && { reason }) };
    }
    if (verdict === "rejected") return { because: "rejected" };
    const isBacked = verdict === "reproduced" || verdict === "confirmed" || agents.length + unheard >= minAgreement;
    return isBacked ? undefined : { because: "agreement" };
  };
  const findings: FullFinding[] = [];
  const setAside = [...report.setAside];
  for (const finding of report.findings.toSorted(compareRanks)) {
    const why = whyAside(finding);
    if (why) setAside.push({ ...finding, ...why });
    else findings.push(finding);
  }
  return { ...report, findings, setAside };
};

/** The sort is stable, so the merge's order holds beyond these. */
const compareRanks = (a: FullFinding, b: FullFinding): number =>
  compareSeverity(a.severity, b.severity) ||
  Number(b.verdict === "reproduced") - Number(a.verdict === "reproduced") ||
  b.agents.length - a.agents.length;
