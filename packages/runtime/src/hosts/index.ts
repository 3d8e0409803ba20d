import { InvalidRequest } from "@pi-cli-subagent/core";
import type { CallError, Services } from "@pi-cli-subagent/jobs";
import * as Effect from "effect/Effect";

export type SetupOptions = object;
export type SetupResult = object;

export const setUpHost = (_options: SetupOptions): Effect.Effect<SetupResult, CallError, Services> =>
  Effect.fail(new InvalidRequest({ message: "This is proposed, and not built.", hint: "See openspec/changes." }));
