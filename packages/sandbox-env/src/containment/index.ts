import { constants, statSync } from "node:fs";
import type { Child, Host, RunError, Tier, Warning } from "@pi-cli-subagent/core";
import { type Command, guardUnavailable } from "@pi-cli-subagent/core/internal";
import { attempt, kindOf, mayAccess, realPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { cannotStart } from "../errors.ts";
import { readStart } from "../read.ts";
import { withKeeper } from "./keeper/index.ts";
import type { Context, Wrapper } from "./launch.ts";
import { inPidNamespace } from "./pid-namespace.ts";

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
      return Effect.fail(guardUnavailable(message, hint));
    }
    const problem = whyUnstartable(command.file, command.cwd, host.platform);
    if (problem !== undefined) return Effect.fail(cannotStart(command.file, problem));
    if (fence?.replace) return contain(tier, fence.replace(command), context);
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

const isExecutable = (path: string): boolean =>
  mayAccess(path, constants.X_OK) && attempt(() => statSync(path).isFile()) === true;

/** The absolute path after `#!`. An executable need not be readable. */
const interpreterOf = (file: string): string | undefined => {
  const head = attempt(() => readStart(realPath(file) ?? file, 256).bytes.toString());
  return /^#![ \t]*(\/[^ \t\n\0]*)/.exec(head ?? "")?.[1];
};

/** Why a program cannot start, if that can be seen beforehand. Behind wrappers it would only exit with 126 or 127. */
const whyUnstartable = (file: string, cwd: string, platform: NodeJS.Platform): string | undefined => {
  if (kindOf(cwd) !== "directory") return `there is no folder ${cwd}`;
  if (!isExecutable(file)) return "it is not an executable file";
  const interpreter = platform === "win32" ? undefined : interpreterOf(file);
  return interpreter === undefined || isExecutable(interpreter)
    ? undefined
    : `its interpreter ${JSON.stringify(interpreter)} is missing`;
};
