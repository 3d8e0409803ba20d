import { type Failure, hasEnded, type Outcome, type Workspace } from "@pi-cli-subagent/core";
import { type ChangedFile, describeLeftOut, describeNoChange, hasLeftOutWork } from "./change.ts";
import type { Color } from "./paint.ts";
import { summaryParts } from "./summary.ts";

export interface StatusView {
  /** The kind of failure, or else the status. */
  readonly label: string;
  readonly mark: string;
  readonly color: Color;
}

export interface ChangeView {
  readonly files: ReadonlyArray<ChangedFile>;
  /** What to say in place of the files, when there are none. */
  readonly noChange: string | null;
  /** Lines that name what the change leaves out, and how to get it. */
  readonly leftOut: ReadonlyArray<string>;
  readonly hasLeftOutWork: boolean;
}

type Check = NonNullable<Workspace["check"]>;
export type CheckView = Check & { readonly result: "passed" | "failed" | "stopped" };

/** An outcome's parts, for a host to lay out and paint. The host makes an agent's text safe for where it goes. */
export interface OutcomeView {
  readonly status: StatusView;
  readonly summary: ReadonlyArray<string>;
  readonly failure: Failure | null;
  readonly warnings: ReadonlyArray<string>;
  readonly change: ChangeView | null;
  readonly check: CheckView | null;
  /** The commands that the user can type next, when there is a change to take. */
  readonly next: { readonly diff: string; readonly apply: string } | null;
}

const MARKS = {
  succeeded: { mark: "✓", color: "green" },
  failed: { mark: "✗", color: "red" },
  cancelled: { mark: "■", color: "yellow" },
  running: { mark: "…", color: "cyan" },
  queued: { mark: "·", color: "dim" },
} as const;

/** `program` is what the user types in this host: `subagent` or `/subagent`. */
export const viewOutcome = (run: Outcome, program = "subagent"): OutcomeView => {
  const { id, failure, warnings, workspace } = run;
  return {
    status: viewStatus(run),
    summary: summaryParts(run),
    failure,
    warnings: warnings.map(({ message }) => message),
    change: workspace && viewChange(workspace, id, program),
    check: workspace?.check ? viewCheck(workspace.check) : null,
    next: workspace?.files.length ? { diff: `${program} diff ${id}`, apply: `${program} apply ${id}` } : null,
  };
};

export const viewStatus = ({
  status,
  failure,
}: Pick<Outcome, "status"> & Partial<Pick<Outcome, "failure">>): StatusView => ({
  label: failure?.kind ?? status,
  ...MARKS[status],
});

/** For an outcome's workspace, and for what `diff` gives. */
export const viewChange = (
  change: Pick<Workspace, "captureFailed" | "leftOut"> & Pick<ChangeView, "files">,
  id: string,
  program?: string,
): ChangeView => ({
  files: change.files,
  noChange: change.files.length === 0 ? describeNoChange(change) : null,
  leftOut: describeLeftOut(change, id, program),
  hasLeftOutWork: hasLeftOutWork(change),
});

export const viewCheck = (check: Check): CheckView => ({
  ...check,
  result: check.exitCode === 0 ? "passed" : check.exitCode === null ? "stopped" : "failed",
});

/** What became of a run that was asked to end. */
export const describeCancel = (run: Outcome): string => {
  if (run.status === "cancelled") return "cancelled";
  if (hasEnded(run)) return `had already ended: ${viewStatus(run).label}`;
  const cause = run.warnings.find(({ kind }) => kind === "owner-stopped")?.message;
  return `was asked to end, and has not yet. ${cause ?? "Try again."}`;
};
