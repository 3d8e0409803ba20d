import type { RunError } from "@pi-cli-subagent/core";
import { fileWork } from "@pi-cli-subagent/core/internal";
import type * as Effect from "effect/Effect";

export const onDisk = <A>(work: () => Promise<A>): Effect.Effect<A, RunError> =>
  fileWork("write the snapshot for the review", "Check that the state folder is writable and has space.", work);
