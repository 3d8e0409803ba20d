import {
  type Child,
  type ConfinedCommand,
  type Enclosure,
  type EnclosureSpec,
  type InvalidRequest,
  type PolicySpec,
  type RunError,
  Sandbox,
} from "@pi-cli-subagent/core";
import { guardUnavailable, reportAllowed } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { withPrograms } from "./policy/hidden-home.ts";

export interface ConfineOptions extends Omit<ConfinedCommand, "cwd">, PolicySpec {
  /** Default: `strict`. */
  readonly fence?: EnclosureSpec["fence"] | undefined;
  /** Where there is no fence, run with the allowlist and containment alone. Default: refuse. */
  readonly allowUnfenced?: boolean | undefined;
}

/** Starts any command with the allowlist, the fence and containment. It ends, with all it started, with the scope. */
export const confine = Effect.fnUntraced(function* (
  options: ConfineOptions,
): Effect.fn.Return<
  Child & Pick<Enclosure, "tier" | "fenced" | "warnings">,
  InvalidRequest | RunError,
  Sandbox | Scope.Scope
> {
  const sandbox = yield* Sandbox;
  const policy = withPrograms(sandbox.host, yield* sandbox.policy(options), [options.program]);
  const { tier, fenced, warnings, spawn } = yield* sandbox.open(policy, { fence: options.fence ?? "strict" });
  if (!fenced && !options.allowUnfenced) {
    const hint = "Set allowUnfenced to run with the allowlist and containment alone.";
    return yield* guardUnavailable(warnings.map(({ message }) => message).join(" "), hint);
  }
  const child = yield* spawn({ ...options, cwd: policy.cwd });
  // Only an agent's run has a proxy or a search.
  const ignored = reportAllowed(options.program, policy).warnings;
  return { ...child, tier, fenced, warnings: [...policy.warnings, ...warnings, ...ignored] };
});
