import type { Sandbox, Warning } from "@pi-cli-subagent/core";
import type { FixResult } from "@pi-cli-subagent/review";
import type { RunRecord } from "@pi-cli-subagent/runs";
import * as Effect from "effect/Effect";
import { readGroup } from "./group.ts";

/** The last fix that worked in a worktree, if one did and it can be read. A follow-up may have come after it. */
export const fixBehind = (runs: ReadonlyArray<RunRecord>): Effect.Effect<FixResult | undefined, never, Sandbox> => {
  const run = runs.findLast(({ stored: { step } }) => step === "fix" || step === "check");
  if (run === undefined) return Effect.undefined;
  return Effect.all([Effect.promise(() => import("./fix.ts")), readGroup(run.entry)]).pipe(
    Effect.flatMap(([{ fixOf }, group]) => fixOf(group)),
    Effect.orElseSucceed(() => undefined),
  );
};

/** What speaks against applying a fix's change, beyond its last run. */
export const doubtsAboutFix = (runs: ReadonlyArray<RunRecord>): Effect.Effect<ReadonlyArray<Warning>, never, Sandbox> =>
  Effect.map(fixBehind(runs), (fix) => {
    if (fix === undefined || fix.stop === "clean") return [];
    const how = fix.stop === null ? "has not ended" : `did not end clean (${fix.failure?.kind ?? fix.stop})`;
    return [
      { kind: "not-clean", message: `The fix ${fix.groupId} ${how}. See what remains: subagent show ${fix.groupId}` },
    ];
  });
