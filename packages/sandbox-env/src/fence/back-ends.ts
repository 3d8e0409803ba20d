import type { RunError } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type { Context } from "../containment/launch.ts";
import { bubblewrap } from "./bubblewrap/index.ts";
import { FENCE_VARIABLE, type Fence, type FenceBackEnd, type FenceKind, type MissingFence, NEEDS } from "./fence.ts";
import { sandboxRuntime } from "./sandbox-runtime/index.ts";

/** A run takes the first that has the capabilities it needs, and passes the probes. */
const BACK_ENDS: ReadonlyArray<FenceBackEnd> = [bubblewrap, sandboxRuntime];

interface FoundFences {
  readonly fences: ReadonlyArray<Fence>;
  /** Why there is none. */
  readonly missing: MissingFence | undefined;
  /** Whether the user named the back end. The run is then refused without it, so that naming one loosens nothing. */
  readonly isForced: boolean;
}

/** The installed back ends that claim all that this kind of fence needs. */
export const findFences = Effect.fnUntraced(function* (
  context: Context,
  kind: FenceKind,
): Effect.fn.Return<FoundFences, RunError> {
  const wanted = context.host.variable(FENCE_VARIABLE);
  const names = BACK_ENDS.map(({ name }) => name);
  if (wanted !== undefined && !names.includes(wanted)) {
    const message = `${FENCE_VARIABLE} is ${JSON.stringify(wanted.slice(0, 80))}, which is no fence.`;
    return yield* guardUnavailable(message, `Set it to ${names.join(" or ")}, or unset it.`);
  }
  const able = BACK_ENDS.filter(({ capabilities }) => NEEDS[kind].every((need) => capabilities.includes(need)));
  const forced = able.filter(({ name }) => name === wanted);
  const results = yield* Effect.forEach(forced.length > 0 ? forced : able, ({ find, capabilities }) =>
    Effect.result(Effect.map(find(context), (fence): Fence => ({ ...fence, capabilities }))),
  );
  const fences = results.filter(Result.isSuccess).map(({ success }) => success);
  const absent = fences.length > 0 ? [] : results.filter(Result.isFailure).map(({ failure }) => failure);
  const missing = absent.find(({ isInstallable }) => isInstallable) ?? absent[0];
  return { fences, missing, isForced: forced.length > 0 };
});
