// The rest of this folder is loaded only by `setup` and `doctor`.
import type { CallError, Services } from "@pi-cli-subagent/jobs";
import * as Effect from "effect/Effect";
import type { HostStatus, SetupOptions, SetupResult } from "./types.ts";

export type { HostStatus, SetupOptions, SetupResult };

export const setUpHost = (options: SetupOptions): Effect.Effect<SetupResult, CallError, Services> =>
  Effect.flatMap(
    Effect.promise(() => import("./set-up.ts")),
    ({ setUp }) => setUp(options),
  );

export const hostStatuses: Effect.Effect<ReadonlyArray<HostStatus>, never, Services> = Effect.flatMap(
  Effect.promise(() => import("./status.ts")),
  ({ statuses }) => statuses,
);
