import { InvalidRequest } from "@pi-cli-subagent/core";
import type { CallError, Services } from "@pi-cli-subagent/jobs";
import * as Effect from "effect/Effect";

export type HookOptions = object;
export type HookResult = object;

export const runHook = (_options: HookOptions): Effect.Effect<HookResult, CallError, Services> =>
  Effect.fail(new InvalidRequest({ message: "This is proposed, and not built.", hint: "See openspec/changes." }));
