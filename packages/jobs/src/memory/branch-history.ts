import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Sandbox } from "@pi-cli-subagent/core";
import { gitAnswer, locateRepository } from "@pi-cli-subagent/git";
import type { FullReport } from "@pi-cli-subagent/review";
import { compareWithHistory, Remembered, type Scope } from "@pi-cli-subagent/review/internal";
import { jobEntry, listEntries, readJson, writeJson } from "@pi-cli-subagent/runs/internal";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type { JobOf } from "../call/job.ts";
import { settingsFor } from "../call/merge-settings.ts";
import type { Anchored } from "../call/paths.ts";
import type { JobContext } from "../context/context.ts";
import { recallDismissals } from "./recall.ts";
import { repositoryKey } from "./repository.ts";

/** The branch that a review belongs to. A detached HEAD has only its commit to go by. */
export const branchAt = (cwd: string): Effect.Effect<string, never, Sandbox> =>
  Effect.gen(function* () {
    const branch = yield* askGit(cwd, ["symbolic-ref", "--quiet", "HEAD"]);
    return branch ?? (yield* askGit(cwd, ["rev-parse", "HEAD"])) ?? "";
  });

const askGit = (cwd: string, args: ReadonlyArray<string>): Effect.Effect<string | undefined, never, Sandbox> =>
  Effect.flatMap(locateRepository(cwd), ({ root, env }) => gitAnswer(args, { cwd: root, env })).pipe(
    Effect.orElseSucceed(() => undefined),
  );

/**
 * Compares a report with the branch's history, of which a complete one then becomes the newest part. The history is
 * a file in that job's record, named after the branch, so it needs no index and is pruned with the rest.
 */
export const withHistory = Effect.fnUntraced(function* (
  job: JobContext,
  call: Anchored<JobOf<"review">>,
  branch: string,
  given: FullReport,
): Effect.fn.Return<FullReport, never, Sandbox> {
  const { root, base } = given.subject;
  const file = `history-${repositoryKey(root, branch)}.json`;
  const earlier = yield* readNewest(job, file);
  const coveredBases = new Set([base]);
  for (const other of new Set(earlier.map(({ scope }) => scope.base))) {
    if (other === base || other === null) continue;
    const isCovered =
      base === null || (yield* askGit(root, ["merge-base", "--is-ancestor", base, other])) !== undefined;
    if (isCovered) coveredBases.add(other);
  }
  const live = earlier.length === 0 ? [] : (yield* recallDismissals(given.subject)).live;
  const dismissed = live.map(({ finding }) => finding);
  const scope = scopeOf(job, call, given, yield* Clock.currentTimeMillis);
  const { report, remembered } = compareWithHistory(given, { earlier, scope, coveredBases, dismissed });
  if (report.status === "complete") yield* Effect.ignore(writeJson(join(job.folder, file), remembered));
  return report;
});

const readNewest = (job: JobContext, file: string): Effect.Effect<ReadonlyArray<Remembered>> =>
  listEntries(job.folders.runs).pipe(
    Effect.flatMap((entries) => {
      const newest = entries
        .map((entry) => jobEntry(job.folders.jobs, entry))
        .find(({ folder }) => existsSync(join(folder, file)));
      return newest ? readJson(newest, file, Schema.Array(Remembered)) : Effect.succeed([]);
    }),
    Effect.orElseSucceed(() => []),
  );

const scopeOf = (
  job: JobContext,
  call: Anchored<JobOf<"review">>,
  { subject, reviewers, runs }: FullReport,
  at: number,
): Scope => {
  const isOther = [call.commit, call.head, subject.run, subject.documents].some((given) => given !== undefined);
  const agents = runs.filter(({ id }) => reviewers.some(({ runId }) => runId === id)).map(({ agent }) => agent);
  return {
    at,
    description: subject.description,
    base: subject.base,
    end: isOther ? "other" : call.staged ? "index" : "working-tree",
    hasPaths: (call.paths ?? []).length > 0,
    focus: [...new Set(agents.map((agent) => settingsFor(job.user, agent, call).focus ?? ""))],
  };
};
