import { type Child, type Host, RunError, type Tier, type Warning } from "@pi-cli-subagent/core";
import type { Command } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { withKeeper } from "./keeper/index.ts";
import type { Context, Wrapper } from "./launch.ts";
import { inPidNamespace } from "./pid-namespace.ts";
import { cannotStart } from "./reports.ts";
import { whyUnstartable } from "./startable.ts";

/** Strongest first. */
export const candidateTiers = ({ platform }: Host): ReadonlyArray<Tier> => {
  if (platform === "linux") return ["pid-namespace", "subreaper", "process-group"];
  return platform === "win32" ? ["job-object"] : ["process-group"];
};

/**
 * Runs a command, inside `fence` if there is one, so that nothing it starts outlives the scope or the host.
 * It returns once the wrappers are up, and fails with `guard-unavailable` if they cannot be.
 */
export const contain = (
  tier: Tier,
  command: Command,
  context: Context,
  fence?: Wrapper,
): Effect.Effect<Child, RunError, Scope.Scope> =>
  Effect.suspend(() => {
    const { host } = context;
    if (!candidateTiers(host).includes(tier)) {
      const message = `The ${tier} tier does not exist on ${host.platform}.`;
      const hint = `Set containment to auto or ${candidateTiers(host).join(" or ")}.`;
      return Effect.fail(new RunError({ kind: "guard-unavailable", message, hint }));
    }
    const problem = whyUnstartable(command.file, command.cwd, host.platform);
    if (problem !== undefined) return Effect.fail(cannotStart(command.file, problem));
    return tier === "pid-namespace"
      ? inPidNamespace(command, fence, context.which)
      : withKeeper(tier, command, fence, context);
  });

const BEST_EFFORT: Warning = {
  kind: "weak-containment",
  message:
    "Process cleanup is best effort in the process-group tier: a process that leaves its group, clears its " +
    "environment and loses its parent within a second can outlive the run.",
};

export const tierWarnings = (tier: Tier): ReadonlyArray<Warning> => (tier === "process-group" ? [BEST_EFFORT] : []);
