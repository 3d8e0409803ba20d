import type { Sandbox, Warning } from "@pi-cli-subagent/core";
import type { FixResult } from "@pi-cli-subagent/review";
import type { RunRecord } from "@pi-cli-subagent/runs";
import * as Effect from "effect/Effect";
import { readGroup } from "./group.ts";

/** The fix that this write run belongs to, if it does and that can be read. */
export const fixBehind = ({
  entry,
  stored: { step },
}: RunRecord): Effect.Effect<FixResult | undefined, never, Sandbox> =>
  step === "fix" || step === "check"
    ? Effect.all([Effect.promise(() => import("./fix.ts")), readGroup(entry)]).pipe(
        Effect.flatMap(([{ fixOf }, group]) => fixOf(group)),
        Effect.orElseSucceed(() => undefined),
      )
    : Effect.undefined;

/** What speaks against applying a fix's change, beyond its last run. */
export const doubtsAboutFix = (latest: RunRecord): Effect.Effect<ReadonlyArray<Warning>, never, Sandbox> =>
  Effect.map(fixBehind(latest), (fix) => {
    if (fix === undefined || fix.stop === "clean") return [];
    const how = fix.stop === null ? "has not ended" : `did not end clean (${fix.failure?.kind ?? fix.stop})`;
    return [
      { kind: "not-clean", message: `The fix ${fix.groupId} ${how}. See what remains: subagent show ${fix.groupId}` },
    ];
  });
