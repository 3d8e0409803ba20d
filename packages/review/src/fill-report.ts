import { createHash } from "node:crypto";
import type { Finding, FullFinding, FullReport, ReviewReport } from "./report.ts";

const ID_LENGTH = 8;

/** Adds the fields that a report lacks, as one from an earlier release or one built by hand does. */
export const fillReport = (report: ReviewReport): FullReport => ({ ...report, ...fillFindings(report) });

type Lists = "findings" | "setAside" | "gone";

export const fillFindings = ({
  findings,
  setAside = [],
  gone = [],
}: Pick<ReviewReport, Lists>): Pick<FullReport, Lists> => {
  const taken = new Set([...findings, ...setAside, ...gone].flatMap(({ id }) => id ?? []));
  const fill = <Given extends Finding>(finding: Given): Given & FullFinding => {
    const id = finding.id ?? freeId(finding, taken);
    taken.add(id);
    const { history = "new", verdict = null, examination = null, reproduction = null } = finding;
    return { id, ...finding, history, verdict, examination, reproduction };
  };
  return { findings: findings.map(fill), setAside: setAside.map(fill), gone: gone.map(fill) };
};

/** The text of the line that a finding points at, which stays when the line's number moves. */
export const markedLine = ({ line, excerpt }: Pick<Finding, "line" | "excerpt">): string =>
  excerpt?.lines[(line ?? 0) - excerpt.startLine]?.trim() ?? "";

const freeId = (finding: Finding, taken: ReadonlySet<string>): string => {
  const { file, severity, title, detail } = finding;
  const content = createHash("sha256").update(JSON.stringify([file, markedLine(finding), severity, title, detail]));
  for (let attempt = 0; ; attempt++) {
    const id = content.copy().update(String(attempt)).digest("hex").slice(0, ID_LENGTH);
    if (!taken.has(id)) return id;
  }
};
