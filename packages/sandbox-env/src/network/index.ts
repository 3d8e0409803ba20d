import {
  type Network,
  type NetworkSpec,
  type Policy,
  RunError,
  type Variables,
  type Warning,
} from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import { realPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import { contain } from "../containment/index.ts";
import type { Wrapper } from "../containment/launch.ts";
import { succeeds } from "../enclosure/stack.ts";
import type { OverlayContext } from "../layers/overlays.ts";
import { readMachine } from "../machine.ts";
import { type Endpoint, withBridge } from "./bridge.ts";
import { Dialer } from "./dial.ts";
import { listen } from "./listen.ts";
import { LOWEST_PORT, type NetworkPlan, planNetwork } from "./plan.ts";
import { readUserProxies } from "./user-proxy.ts";

export interface ClosedNetwork extends Network {
  /** The proxy's variables, and the placeholder for a key that `--pass-env` names. */
  readonly commandEnv: Variables;
  /** In place of the user's own proxy variables. */
  readonly proxyEnv: Variables;
  /** Adds the bridge to an offline fence. */
  readonly bridge: (fence: Wrapper) => Wrapper;
}

type Context = Omit<OverlayContext, "kind">;

/** Starts the run's proxy. Where the network has to stay open, it gives a warning that says why. */
export const closeNetwork = Effect.fnUntraced(function* (
  context: Context,
  { allowHosts }: Policy,
  spec: NetworkSpec,
  env: Variables,
): Effect.fn.Return<Result.Result<ClosedNetwork, Warning>, RunError, Scope.Scope> {
  const plan = yield* Effect.mapError(Effect.fromResult(planNetwork(spec, allowHosts)), ([entry, hint]) => {
    // What comes before an at sign is probably a login.
    const shown = JSON.stringify(
      entry
        .replace(/.*@/s, "…@")
        .replace(/^:\/\//, "")
        .slice(0, 80),
    );
    return new RunError({ kind: "invalid-request", message: `${shown} cannot be the agent's host.`, hint });
  });
  const { proxyEnv, loginEnv, allowed } = plan;
  const passed = Object.entries(loginEnv).filter(([name]) => name in env);
  const commandEnv = { ...proxyEnv, ...Object.fromEntries(passed) };
  const started = Effect.map(start(context, plan, { ...env, ...spec.env }), (running) => ({
    ...running,
    proxyEnv,
    loginEnv,
    commandEnv,
    allowed,
  }));
  return Result.mapError(yield* Effect.result(started), ({ message, hint }) => ({
    kind: "weaker-guard",
    message: ["The network cannot be closed.", message.replace(/[^.]$/, "$&."), hint].filter(Boolean).join(" "),
  }));
});

const start = Effect.fnUntraced(function* (
  context: Context,
  plan: NetworkPlan,
  env: Variables,
): Effect.fn.Return<Pick<ClosedNetwork, "warnings" | "bridge">, RunError, Scope.Scope> {
  const { proxy, keys, ports } = plan;
  const { privateDir } = context.folders;
  const proxyFor = yield* Effect.mapError(Effect.fromResult(readUserProxies(env)), (name) =>
    guardUnavailable(`${name} names no HTTP or HTTPS proxy.`, "Set HTTPS_PROXY and HTTP_PROXY to one."),
  );
  const low = ports.find(({ port }) => port < LOWEST_PORT);
  if (low) {
    const hint = `Serve it on a port from ${LOWEST_PORT} up.`;
    return yield* guardUnavailable(`The provider is on this machine's port ${low.port}.`, hint);
  }
  const perl = yield* findBridge(context, proxy);
  const warnings = yield* listen(plan, new Dialer(env, proxyFor), privateDir);
  const bridge = (fence: Wrapper): Wrapper => withBridge(fence, perl, privateDir, [proxy, ...keys, ...ports]);
  return { warnings, bridge };
});

/** Finds Perl, and shows that the bridge starts in a network namespace. The probe uses nothing of the policy. */
const findBridge = Effect.fnUntraced(function* (
  { tools, stack: { tier, fence }, recheck }: Context,
  endpoint: Endpoint,
): Effect.fn.Return<string, RunError> {
  const found = (yield* tools.which("/usr/bin/perl")) ?? (yield* tools.which("perl"));
  const perl = found && realPath(found);
  if (!perl) return yield* guardUnavailable("perl is not installed.", "Install it, and put it on PATH.");
  const command = { file: perl, args: ["-e", "1"], cwd: "/", env: {} };
  const trial = succeeds(contain(tier, command, tools, withBridge(fence.bare("offline", "/"), perl, "/", [endpoint])));
  const key = JSON.stringify(["bridge", tier, readMachine()]);
  return yield* tools.remember(key, [fence.file, perl], Effect.as(trial, perl), { refresh: recheck });
});
