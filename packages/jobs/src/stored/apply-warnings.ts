import type { Outcome, Sandbox, Warning } from "@pi-cli-subagent/core";
import type { FixResult } from "@pi-cli-subagent/review";
import type { RunRecord } from "@pi-cli-subagent/runs";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { StoredAttempt } from "./attempts.ts";
import { readGroup } from "./group.ts";

/** The last fix that worked in a worktree, if one did and it can be read. A follow-up may have come after it. */
export const lastFixIn = (runs: ReadonlyArray<RunRecord>): Effect.Effect<FixResult | undefined, never, Sandbox> => {
  const run = runs.findLast(({ stored: { step } }) => step === "fix" || step === "check");
  if (run === undefined) return Effect.undefined;
  return Effect.all([Effect.promise(() => import("./fix.ts")), readGroup(run.entry)]).pipe(
    Effect.flatMap(([{ fixOf }, group]) => fixOf(group)),
    Effect.orElseSucceed(() => undefined),
  );
};

/** The reasons not to apply a worktree's change: how its last run ended, and how the fix that made it did. */
export const applyWarnings = ({ runs, latest }: StoredAttempt): Effect.Effect<ReadonlyArray<Warning>, never, Sandbox> =>
  Effect.map(lastFixIn(runs), (fix) => [...runWarnings(latest.outcome), ...fixWarnings(fix)]);

const runWarnings = ({ id, failure, workspace }: Outcome): ReadonlyArray<Warning> => {
  const check = workspace?.check;
  if (check && check.exitCode !== 0) {
    const how = check.exitCode === null ? "was stopped" : `failed with exit ${check.exitCode}`;
    return [{ kind: "check-failed", message: `The check of run ${id} ${how}: ${oneLine(check.command, 200)}` }];
  }
  if (!failure) return [];
  return [
    {
      kind: "unfinished",
      message: `Run ${id} ended as ${failure.kind}, so its change may be partial, and was not checked.`,
    },
  ];
};

const fixWarnings = (fix: FixResult | undefined): ReadonlyArray<Warning> => {
  if (fix === undefined || fix.stop === "clean") return [];
  const how = fix.stop === null ? "has not ended" : `did not end clean (${fix.failure?.kind ?? fix.stop})`;
  return [
    { kind: "not-clean", message: `The fix ${fix.groupId} ${how}. See what remains: subagent show ${fix.groupId}` },
  ];
};
