import { onDisk } from "@pi-cli-subagent/system";
import type * as Effect from "effect/Effect";
import type { RunError } from "../model/errors.ts";
import { withPublicErrors } from "../model/errors.ts";

export const fileWork = <A>(what: string, hint: string, work: () => Promise<A>): Effect.Effect<A, RunError> =>
  withPublicErrors(onDisk(what, work, hint));
