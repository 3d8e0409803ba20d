import type { Sandbox, Usage } from "@pi-cli-subagent/core";
import { addUsage, NO_USAGE, totalTokens } from "@pi-cli-subagent/core/internal";
import { findRepository, mainTreeOf } from "@pi-cli-subagent/git";
import { type RunRecord, readRecord } from "@pi-cli-subagent/runs";
import { listEntries, stampOf } from "@pi-cli-subagent/runs/internal";
import * as Arr from "effect/Array";
import * as Effect from "effect/Effect";
import { timeAgo } from "../call/age.ts";
import type { CallError } from "../result.ts";
import { stateFolders } from "./folders.ts";
import type { RunList } from "./list.ts";

export interface UsageOptions {
  /** An age, such as `7d`. Default: every record. */
  readonly since?: string | undefined;
}

/** The sums of what was reported. A sum is `null` if no run reported it. */
export interface UsageTotal extends Usage {
  readonly runs: number;
  /** Input, cached and output tokens together. */
  readonly tokens: number | null;
  /** With any such run, the sum is only a lower bound. */
  readonly runsWithoutTokens: number;
  readonly runsWithoutCost: number;
}

export interface UsageReport {
  readonly version: 1;
  /** The age that was asked for. */
  readonly since: string | null;
  readonly total: UsageTotal;
  readonly byAgent: ReadonlyArray<UsageTotal & { readonly agent: string }>;
  /** `model` is `null` where the agent chose one and did not say which. */
  readonly byModel: ReadonlyArray<UsageTotal & { readonly agent: string; readonly model: string | null }>;
  readonly byRepository: ReadonlyArray<UsageTotal & { readonly repository: string }>;
  /** Records that could not be read, and so are in no sum. */
  readonly problems: RunList["problems"];
}

interface Spent {
  readonly agent: string;
  readonly model: string | null;
  readonly repository: string;
  readonly usage: Usage;
}

export const usage = Effect.fnUntraced(function* ({
  since,
}: UsageOptions = {}): Effect.fn.Return<UsageReport, CallError, Sandbox> {
  const cutoff = stampOf(yield* timeAgo(since ?? "off"));
  const entries = (yield* listEntries((yield* stateFolders).runs)).filter(({ stamp }) => stamp >= cutoff);
  // Only the figures are kept, since an answer can be megabytes.
  const results = yield* Effect.forEach(entries, (entry) => Effect.result(Effect.map(readRecord(entry), spentBy)));
  const read = Arr.getSuccesses(results).flat();
  const mainTrees = new Map([...new Set(read.map((run) => run.repository))].map((path) => [path, mainTreeAt(path)]));
  const runs = read.map((run) => ({ ...run, repository: mainTrees.get(run.repository) ?? run.repository }));
  return {
    version: 1,
    since: since ?? null,
    total: totalOf(runs),
    byAgent: totalsBy(runs, ({ agent }) => ({ agent })),
    byModel: totalsBy(runs, ({ agent, model }) => ({ agent, model })),
    byRepository: totalsBy(runs, ({ repository }) => ({ repository })),
    problems: Arr.getFailures(results).map(({ message, hint }) => ({ message, hint })),
  };
});

/** A run whose agent never started has spent nothing, which is not the same as unknown. */
const spentBy = ({ outcome: { agent, model, usage, containment }, stored: { repository } }: RunRecord): Spent[] =>
  containment === null && totalTokens(usage) === null && usage.costUsd === null
    ? []
    : [{ agent, model: model.reported ?? model.requested, repository, usage }];

/** A linked worktree counts with its repository, for as long as it exists. */
const mainTreeAt = (path: string): string | undefined => {
  const found = findRepository(path);
  return found?.root === path ? mainTreeOf(found) : undefined;
};

const totalOf = (runs: ReadonlyArray<Spent>): UsageTotal => {
  const sums = runs.map(({ usage }) => usage).reduce(addUsage, NO_USAGE);
  return {
    runs: runs.length,
    tokens: totalTokens(sums),
    ...sums,
    runsWithoutTokens: runs.filter(({ usage }) => totalTokens(usage) === null).length,
    runsWithoutCost: runs.filter(({ usage }) => usage.costUsd === null).length,
  };
};

/** The most tokens first. */
const totalsBy = <Key extends object>(runs: Spent[], keyOf: (run: Spent) => Key): Array<Key & UsageTotal> =>
  Object.values(Arr.groupBy(runs, (run) => JSON.stringify(keyOf(run))))
    .map((group) => ({ ...keyOf(group[0]), ...totalOf(group) }))
    .sort((a, b) => (b.tokens ?? 0) - (a.tokens ?? 0));
