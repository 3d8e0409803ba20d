import { dirname, join, resolve } from "node:path";
import type { Access, Child, ConfinedCommand, Policy, RunError, Variables } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import {
  findExecutable,
  kindOf,
  mergeVariables,
  messageOf,
  newId,
  realPaths,
  removeFolder,
} from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { contain } from "../containment/index.ts";
import { cannotStart } from "../errors.ts";
import type { FenceKind } from "../fence/fence.ts";
import { withMaskedIndex } from "../fence/masked-index.ts";
import { prepareLayers } from "../layers/layer.ts";
import { SAME_PATHS } from "../layers/paths.ts";
import type { PlannedView } from "../layers/view.ts";
import type { ClosedNetwork } from "../network/index.ts";
import type { Stack } from "./explain.ts";
import type { Lease } from "./lease.ts";
import type { Tools } from "./stack.ts";

interface Surroundings {
  readonly tools: Tools;
  readonly stack: Stack;
  readonly kind: FenceKind;
  readonly policy: Policy;
  readonly view: PlannedView | undefined;
  readonly folders: Lease;
  readonly env: Variables;
  readonly network: ClosedNetwork | undefined;
  /** Whether its commands are an agent's CLI and that CLI's helpers, which never start through a shim. */
  readonly isAgent: boolean;
}

/**
 * Starts one command inside its run's wrappers. Other programs' sockets and files come and go while a fence is built,
 * so one that is out of date is built again. The command has not started by then.
 */
export const spawnIn = (around: Surroundings, command: ConfinedCommand): Effect.Effect<Child, RunError, Scope.Scope> =>
  Effect.retry(spawnOnce(around, command), {
    times: 3,
    while: (failure) => around.stack.fence?.isStale?.(failure) === true,
  });

const spawnOnce = Effect.fnUntraced(function* (
  { tools, stack: { tier, fence }, kind, policy, view, folders, env, network, isAgent }: Surroundings,
  { program, args, access = {}, stopSignal, ...own }: ConfinedCommand,
): Effect.fn.Return<Child, RunError, Scope.Scope> {
  const { host, which } = tools;
  const paths = view ?? SAME_PATHS;
  const cwd = paths.shownAt(resolve(policy.cwd, own.cwd ?? "."));
  // The wrappers start outside the view.
  const start = paths.onDisk(cwd);
  if (kindOf(start) !== "directory") return yield* cannotStart(program, `there is no folder ${cwd}`, null);
  const isRelative = program.startsWith(".") || (dirname(program) !== "." && !program.startsWith("~"));
  const named = isRelative ? paths.onDisk(resolve(cwd, program)) : program;
  const file = isAgent ? yield* which(named) : findExecutable(host, named);
  if (file === undefined) return yield* cannotStart(program, "there is no such executable", null);
  const command = {
    file,
    args,
    cwd: start,
    env: mergeVariables(host.platform, env, own.env, network?.proxyEnv, network?.loginEnv),
    stopSignal,
  };
  if (!fence) return yield* contain(tier, command, tools);

  const canBind = fence.capabilities.includes("bind");
  const [bind] = access.binds ?? [];
  if (bind && !canBind) {
    const hint =
      "If that file is a login, give the agent its key in a variable, and take the file out of `loginFiles`.";
    return yield* guardUnavailable(
      `${program} needs ${bind.source} shown at another path, which this fence cannot do.`,
      hint,
    );
  }
  const indexed = canBind ? yield* withMaskedIndex(host, policy, paths, folders.privateDir, access) : access;
  const shown = joinAccess(indexed, view?.access);
  const layersDir = join(folders.privateDir, `.layers-${newId()}`);
  // This runs once the process has gone.
  if (view) yield* Effect.addFinalizer(() => Effect.ignore(removeFolder(layersDir)));
  const wrapper = yield* Effect.try({
    try: () => {
      const mounted = prepareLayers(view?.layers ?? [], layersDir);
      const layers = { method: view?.method, mounted };
      const seen = { policy: withFoldersGiven(view?.policy ?? policy, access), command: { ...command, cwd } };
      return fence.wrap({ kind: network ? "offline" : kind, host, ...seen, paths, layers, folders, access: shown });
    },
    catch: (error) => cannotStart(program, `its fence cannot be built: ${messageOf(error)}`, null),
  });
  return yield* contain(tier, command, tools, network?.bridge(wrapper) ?? wrapper);
});

const joinAccess = (own: Access, { masks = [], binds = [] }: Access = {}): Access => ({
  ...own,
  masks: [...masks, ...(own.masks ?? [])],
  binds: [...binds, ...(own.binds ?? [])],
});

/** A command that is given an agent's whole folder still does not get the login in it. */
const withFoldersGiven = (policy: Policy, { reveal = [], writable = [], binds = [] }: Access): Policy => {
  const named = [...reveal, ...writable, ...binds.map(({ source }) => source)];
  const given = realPaths(named.map((path) => resolve(policy.cwd, path)));
  return {
    ...policy,
    hidden: policy.hidden.flatMap((secret) => (given.includes(secret.path) && secret.forOwner) || secret),
  };
};
