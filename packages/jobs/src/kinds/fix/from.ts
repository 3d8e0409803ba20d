import { existsSync } from "node:fs";
import { type Finding, type FixRound, planReview } from "@pi-cli-subagent/review";
import { fillFindings, matchDismissals } from "@pi-cli-subagent/review/internal";
import { readRecord } from "@pi-cli-subagent/runs";
import * as Effect from "effect/Effect";
import * as Struct from "effect/Struct";
import { parseAgents } from "../../call/agent-list.ts";
import { invalidCall } from "../../call/invalid.ts";
import type { JobOf } from "../../call/job.ts";
import { deniedToAny } from "../../call/merge-settings.ts";
import { type Anchored, cwdWithin } from "../../call/paths.ts";
import { type Step, snapshotFolder } from "../../context/context.ts";
import { recallDismissals } from "../../memory/recall.ts";
import { findAttempt } from "../../stored/attempts.ts";
import { find } from "../../stored/find.ts";
import { type FixState, readFix } from "../../stored/fix.ts";
import { readGroup, type StoredGroup } from "../../stored/group.ts";
import { notesOf } from "../../stored/notes.ts";
import { reportOf } from "../../stored/report.ts";
import { type Fix, newRound, update } from "./progress.ts";
import { changeIn, nothingToFix, summaryOf, whatToReview } from "./review.ts";
import { hasWork, withReproduced } from "./rules.ts";

type FixCall = Anchored<JobOf<"fix">>;

/** What `--from` names, as far as a fix can use it. */
export interface Source extends Omit<FixState, "result"> {
  readonly groupId: string;
  readonly isReview: boolean;
  readonly findings: ReadonlyArray<Finding>;
  /** What was last found out about the files. */
  readonly last: Partial<FixRound> | null;
}

export const readSource = Effect.fnUntraced(function* (from: string, call: FixCall): Step<Source> {
  if (call.base !== undefined || call.paths?.length)
    return yield* invalidCall("--from names the change already.", "Leave out --base and the paths.");
  const group = yield* readGroup((yield* find(from, call.cwd)).entries[0]);
  const { job, entries } = group;
  const { groupId } = entries[0];
  if (job?.kind !== "review" && job?.kind !== "fix")
    return yield* invalidCall(
      `${groupId} is neither a review nor a fix.`,
      "Give the group of one. `subagent list` shows the groups.",
    );
  if (group.state === "going")
    return yield* invalidCall(`${groupId} has not ended.`, `Wait for it: subagent wait ${groupId}`);
  const source = job.kind === "fix" ? yield* fromFix(group) : yield* fromReview(group, job, call);
  if (source.worktree && !existsSync(source.worktree.path))
    return yield* invalidCall(
      `The worktree of ${groupId} was discarded, and its change with it.`,
      "Start again without --from.",
    );
  return source;
});

const fromFix = Effect.fnUntraced(function* ({ entries: [member] }: StoredGroup): Step<Source> {
  const { result, ...state } = yield* readFix(member);
  const last = result.rounds.at(-1) ?? result.start;
  return { ...state, groupId: member.groupId, isReview: false, findings: result.findings, last };
});

const fromReview = Effect.fnUntraced(function* (
  group: StoredGroup,
  job: NonNullable<StoredGroup["job"]>,
  call: FixCall,
): Step<Source> {
  const report = yield* reportOf(job, group);
  const { subject, findings } = report;
  const { groupId } = group.entries[0];
  if (subject.documents)
    return yield* invalidCall(
      `${groupId} reviewed documents, and a fix needs a change.`,
      "Use `subagent implement` to edit them.",
    );
  // What was hidden from its reviewers stays hidden.
  const records = yield* Effect.forEach(group.entries, readRecord);
  const denyRead = records.flatMap(({ stored }) => stored.request.denyRead ?? []);
  const hideHome = records.some(({ stored }) => stored.request.hideHome) || undefined;
  const cwd = cwdWithin(subject.root, call.cwd);
  const known = { groupId, isReview: true, findings, reproduced: [], last: { review: summaryOf(report) } };
  if (subject.run === undefined)
    return {
      ...known,
      call: { cwd, denyRead, hideHome, base: subject.base ?? undefined },
      pathspecs: subject.pathspecs,
    };
  // The findings are about a write run's change, so they are fixed in its worktree.
  const { worktree, runs, latest } = yield* findAttempt(subject.run);
  const { check } = yield* notesOf(latest);
  const change = { ...changeIn(subject), since: undefined, tasks: runs.map(({ stored }) => stored.request.task) };
  return { ...known, call: { cwd, denyRead, hideHome, check }, worktree, change };
});

/** The call's own choices win over the earlier one's, and lists add up. It works where that one did. */
export const inherit = (own: FixCall, { call: earlier }: Source): FixCall => {
  const both = (key: "denyRead" | "allowRead" | "passEnv" | "allowHosts" | "addDirs"): string[] => [
    ...new Set([...(earlier[key] ?? []), ...(own[key] ?? [])]),
  ];
  const given = Object.fromEntries(
    Object.entries(Struct.omit(own, ["cwd", "paths"])).filter(([, value]) => value !== undefined),
  );
  const lists = {
    denyRead: both("denyRead"),
    allowRead: both("allowRead"),
    passEnv: both("passEnv"),
    allowHosts: both("allowHosts"),
    addDirs: both("addDirs"),
  };
  return { ...own, ...earlier, ...given, ...lists };
};

/**
 * Holds the source against the files and the dismissals as they are now. It gives the round to start from, or
 * `undefined` when they must be reviewed afresh: what is stored gives work to do, and never counts as evidence.
 */
export const takeOver = Effect.fnUntraced(function* (fix: Fix, source: Source): Step<FixRound | undefined> {
  const { job, rules } = fix;
  const { call } = yield* whatToReview(fix);
  const snapshotDir = yield* snapshotFolder(job);
  const reviewers = (yield* parseAgents(fix.reviewers)).map(({ agent }) => agent);
  const denyRead = deniedToAny(job.user, reviewers, call);
  const { subject } = yield* planReview({ ...call, denyRead, snapshotDir });
  if (subject.files.length + subject.leftOut.length === 0) return yield* nothingToFix(subject);

  const { live } = yield* recallDismissals(subject);
  const withoutDismissed = (list: ReadonlyArray<Finding>): Finding[] => {
    const { findings } = fillFindings({ findings: list });
    const dismissed = matchDismissals(live, findings);
    // A stored finding keeps the line that it had, while its dismissal's follows the code.
    const isItself = ({ id, line }: Finding): boolean =>
      live.some(({ finding }) => finding.id === id && finding.line === line);
    return findings.filter((finding) => !dismissed.has(finding.id) && !isItself(finding));
  };
  const findings = withoutDismissed(source.findings);
  const digest = source.last?.review?.digest;
  const isSame = digest !== undefined && digest === subject.digest;
  const moved = `The files ${digest === undefined ? "may have" : "have"} changed since review ${source.groupId}, so its findings may be out of date.`;
  yield* update(fix, {
    ...(call.attempt ? {} : { change: changeIn(subject) }),
    reproduced: withReproduced(withoutDismissed(source.reproduced), findings, rules.failOn),
    result: { findings, warnings: source.isReview && !isSame ? [moved] : [] },
  });
  const tree = call.attempt?.result ?? null;
  const round = {
    ...newRound(fix),
    ...source.last,
    number: 0,
    fix: null,
    failure: null,
    unreviewed: [],
    tree,
    findings,
  };
  const isUsable = source.isReview || (isSame && source.last?.review?.status === "complete");
  return isUsable && hasWork(round, rules.failOn) ? round : undefined;
}, Effect.scoped);
