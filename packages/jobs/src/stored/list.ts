import { basename } from "node:path";
import { InvalidRequest, type Outcome, Sandbox } from "@pi-cli-subagent/core";
import { projectRoot } from "@pi-cli-subagent/git";
import { listRecords } from "@pi-cli-subagent/runs";
import { resolveUserPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { CallError } from "../result.ts";
import { stateFolders } from "./folders.ts";
import { type Landing, landingOf } from "./landing.ts";

export interface ListOptions {
  /** The runs of this folder's repository come first. Default: the current folder. */
  readonly cwd?: string | undefined;
  /** Default: 50. */
  readonly limit?: number | undefined;
}

export interface RunList {
  readonly runs: ReadonlyArray<Outcome>;
  /** By id, for the runs whose change was applied or discarded. */
  readonly landings?: Readonly<Record<string, Landing>>;
  /** Records that could not be read. */
  readonly problems: ReadonlyArray<{ readonly message: string; readonly hint: string | null }>;
  /** How many records there are, whatever the limit. */
  readonly total: number;
}

export const list = Effect.fnUntraced(function* ({
  cwd = ".",
  limit = 50,
}: ListOptions = {}): Effect.fn.Return<RunList, CallError, Sandbox> {
  const { host } = yield* Sandbox;
  if (!(limit >= 0))
    return yield* new InvalidRequest({ message: `The limit cannot be ${limit}.`, hint: "Give a count of runs." });
  const root = projectRoot(resolveUserPath(host.home, ".", cwd));
  const { records, problems, total } = yield* listRecords((yield* stateFolders).runs, root, limit);
  const landings = records.map((record) => [record.entry.id, landingOf(record)]).filter(([, landing]) => landing);
  return {
    // A review's snapshot is named after its group, and is gone once the review ends.
    runs: records.map(({ outcome, stored }) =>
      basename(outcome.cwd) === outcome.groupId ? { ...outcome, cwd: stored.repository } : outcome,
    ),
    ...(landings.length > 0 && { landings: Object.fromEntries(landings) }),
    problems: problems.map(({ message, hint }) => ({ message, hint })),
    total,
  };
});
