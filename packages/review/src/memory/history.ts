import { isUnder } from "@pi-cli-subagent/git";
import * as Schema from "effect/Schema";
import { fillReport } from "../fill-report.ts";
import { Finding, type FullReport } from "../report.ts";
import type { ReviewSubject } from "../subject.ts";
import { matchFindings } from "./same-defect.ts";

const MAX_CARRIED = 500;
const CARRY_MS = 30 * 86_400_000;

/** What a review looked at, and when. */
export const Scope = Schema.Struct({
  at: Schema.Finite,
  description: Schema.String,
  base: Schema.NullOr(Schema.String),
  /** Where the change ends. `other` is a commit, a run's attempt or a document. */
  end: Schema.Literals(["working-tree", "index", "other"]),
  hasPaths: Schema.Boolean,
  /** What each reviewer was told to look at. An empty text is everything. */
  focus: Schema.Array(Schema.String),
});
export type Scope = typeof Scope.Type;

/** A finding that the branch's next review is compared with. */
export const Remembered = Schema.Struct({ finding: Finding, isSetAside: Schema.Boolean, scope: Scope });
export type Remembered = typeof Remembered.Type;

export interface HistoryInput {
  readonly earlier: ReadonlyArray<Remembered>;
  readonly scope: Scope;
  /** The earlier bases from which this review's change starts, or before which it does. */
  readonly coveredBases: ReadonlySet<string | null>;
  /** Reviewers were asked not to raise these, so their silence says nothing. */
  readonly dismissed: ReadonlyArray<Finding>;
}

/**
 * Marks each finding new or open, and lists what is gone. An earlier finding that this review never looked at is
 * not gone: it is carried on to the next one.
 */
export const compareWithHistory = (
  report: FullReport,
  input: HistoryInput,
): { readonly report: FullReport; readonly remembered: ReadonlyArray<Remembered> } => {
  const { earlier, scope } = input;
  const raised = [...report.findings, ...report.setAside];
  const before = earlier.map(({ finding }) => finding);
  const pairs = matchFindings(before, raised);
  const [again, open] = [new Set(pairs.map(([old]) => old)), new Set(pairs.map(([, now]) => now))];
  const silenced = new Set(matchFindings(before, input.dismissed).map(([old]) => old));
  const unraised = earlier.filter(({ finding }) => !again.has(finding));
  const isGone = (entry: Remembered): boolean =>
    report.status === "complete" && !silenced.has(entry.finding) && looksAt(entry, report.subject, input);

  const ids = new Set(raised.map(({ id }) => id));
  const gone = unraised
    .filter((entry) => !entry.isSetAside && isGone(entry))
    // An id that is taken gives way to a new one.
    .map(({ finding: { id, ...rest } }) => (id === undefined || ids.has(id) || !ids.add(id) ? rest : { id, ...rest }));
  const mark = <F extends (typeof raised)[number]>(finding: F): F => ({
    ...finding,
    history: open.has(finding) ? "open" : "new",
  });
  const marked = fillReport({
    ...report,
    findings: report.findings.map(mark),
    setAside: report.setAside.map(mark),
    gone,
  });
  const carried = unraised.filter((entry) => !isGone(entry) && scope.at - entry.scope.at < CARRY_MS);
  const remembered = [
    ...marked.findings.map((finding) => ({ finding, isSetAside: false, scope })),
    ...marked.setAside.map((finding) => ({ finding, isSetAside: true, scope })),
    ...carried.slice(0, MAX_CARRIED),
  ];
  return { report: marked, remembered };
};

/** Whether this review's reviewers were given what an earlier finding was about. In doubt, they were not. */
const looksAt = (
  { finding: { file }, scope: then }: Remembered,
  { files, documents = [], leftOut, hidden }: ReviewSubject,
  { scope: now, coveredBases }: HistoryInput,
): boolean => {
  if (isUnder(file, [...hidden, ...leftOut.map(({ path }) => path)])) return false;
  if (!now.focus.includes("") && !then.focus.every((focus) => now.focus.includes(focus))) return false;
  if (documents.includes(file)) return true;
  const hasEveryEdit = now.end === "working-tree" && then.end !== "other";
  if (!coveredBases.has(then.base) || !(hasEveryEdit || now.description === then.description)) return false;
  // The whole working tree also speaks for a file whose edit was undone, and for a caller that the change broke.
  return (hasEveryEdit && !now.hasPaths) || files.some(({ path, from }) => path === file || from === file);
};
