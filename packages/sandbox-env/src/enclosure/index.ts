import type { Enclosure, EnclosureSpec, Policy, RunError, Warning } from "@pi-cli-subagent/core";
import { guardUnavailable, withPublicErrors } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import { allowlist } from "../allowlist.ts";
import { listIgnored } from "../layers/ignored.ts";
import { makeWhole } from "../layers/project.ts";
import { planUnboundView } from "../layers/unbound-view.ts";
import { type PlannedView, planView } from "../layers/view.ts";
import type { ClosedNetwork } from "../network/index.ts";
import { withPrograms } from "../policy/hidden-home.ts";
import { planAgentPath } from "../shims/agent-path.ts";
import { checkNotInsideSandbox } from "./agent-shell.ts";
import type { Stack } from "./explain.ts";
import { runFolders } from "./folders.ts";
import { spawnIn } from "./spawn.ts";
import { chooseStack, type Tools } from "./stack.ts";

/** Only some agents need it, and it loads Node's HTTP modules. */
const loadProxy = Effect.promise(() => import("../network/index.ts"));

export const openEnclosure = Effect.fnUntraced(function* (
  tools: Tools,
  given: Policy,
  spec: EnclosureSpec,
): Effect.fn.Return<Enclosure, RunError, Scope.Scope> {
  const { host } = tools;
  const { fence: kind, recheck } = spec;
  yield* checkNotInsideSandbox(host);
  const policy = withPrograms(host, given, spec.agent?.programs ?? []);
  const folders = yield* withPublicErrors(runFolders(host, policy));
  const { env, commandEnv, secrets } = allowlist(host, policy.passEnv, folders.tmpDir);
  // With no network, a proxy's password could only leak.
  const allowed = kind === "offline" ? commandEnv : env;
  const agentPath = yield* planAgentPath(tools, policy, kind, spec.agent?.programs ?? []);
  const base = { ...allowed, ...agentPath.env };
  const around = { tools, kind, policy, folders, isAgent: spec.agent !== undefined };

  const enclose = (stack: Stack, network?: ClosedNetwork, view?: PlannedView): Enclosure => ({
    tier: stack.tier,
    fenced: stack.fence !== undefined,
    ...lacksOf(stack),
    warnings: [],
    secrets,
    commandEnv: { ...commandEnv, ...view?.commandEnv, ...network?.commandEnv },
    commandOnlyEnv: { ...agentPath.commandOnlyEnv, ...view?.commandOnlyEnv },
    ...folders,
    view,
    network,
    spawn: (command) => spawnIn({ ...around, stack, view, network, env: { ...base, ...view?.env } }, command),
  });
  const { stack, ...chosen } = yield* chooseStack(tools, policy, spec, enclose);
  const { tier, fence } = stack;
  if (policy.hiddenHome && !fence?.capabilities.includes("bind")) {
    const hint = "Leave out --hide-home. It needs Linux and bubblewrap: `subagent doctor` says what is missing.";
    return yield* guardUnavailable("There is no fence here that can hide the home folder.", hint);
  }
  const closed =
    kind === "strict" && spec.network && fence?.hasNetworkNamespace
      ? yield* (yield* loadProxy).closeNetwork(
          { tools, stack: { tier, fence }, folders, recheck },
          policy,
          spec.network,
          env,
        )
      : Result.succeed(undefined);
  const network = Result.getOrUndefined(closed);
  const warnings = [...chosen.warnings, ...(Result.isFailure(closed) ? [closed.failure] : [])];
  const { layers } = policy;
  if (!layers) return { ...enclose(stack, network), warnings };
  if (!fence) return { ...enclose(stack), warnings: [...warnings, ...(yield* withoutLayers(tools, policy, layers))] };
  const context = { tools, stack: { tier, fence }, kind, folders, recheck };
  const plan = fence.capabilities.includes("bind") ? planView : planUnboundView;
  const view = yield* plan(context, policy, layers, spec.agent, agentPath.entries);
  return { ...enclose(stack, network, view), warnings: [...warnings, ...view.warnings] };
});

const lacksOf = ({ fence }: Stack): Pick<Enclosure, "lacks"> => {
  const lacks = (["mask", "bind"] as const).filter((capability) => fence && !fence.capabilities.includes(capability));
  return lacks.length > 0 ? { lacks } : {};
};

/** What a run lacks where there is no fence to lay anything over the disk. */
const withoutLayers = Effect.fnUntraced(function* (
  { host }: Tools,
  policy: Policy,
  { origin, scratch }: NonNullable<Policy["layers"]>,
): Effect.fn.Return<ReadonlyArray<Warning>, RunError> {
  if (scratch) {
    const hint = "Leave out --scratch. `subagent doctor` says what the fence needs.";
    return yield* guardUnavailable("A scratch tree needs the fence, and there is none here.", hint);
  }
  const { root, mode } = policy;
  yield* makeWhole(host, policy);
  if (root === origin || (yield* listIgnored(host, origin)).length === 0) return [];
  const message =
    "With no fence, the agent works in a copy at another path, without your ignored files such as installed dependencies.";
  return [{ kind: "layers", message: mode === "write" ? `${message} --setup can install them.` : message }];
});
