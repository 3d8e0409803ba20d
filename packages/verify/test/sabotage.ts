import {
  type Adapter,
  type AgentEvent,
  type Enclosure,
  type Launch,
  type NetworkSpec,
  Sandbox,
  type SandboxShape,
  type Variables,
} from "@pi-cli-subagent/core";
import { spawnGroup } from "@pi-cli-subagent/core/internal";
import type * as SandboxEnv from "@pi-cli-subagent/sandbox-env";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Stream from "effect/Stream";
import { onTestFinished } from "vitest";

type Sabotage = (sandbox: SandboxShape, env: Variables) => SandboxShape;
let current: Sabotage | undefined;

/** For `vi.mock`: `verify` builds its own sandboxes, so this is where a test can get between. */
export const sabotageable = (real: typeof SandboxEnv): typeof SandboxEnv => ({
  ...real,
  sandboxLayer: (options = {}) =>
    Layer.effect(
      Sandbox,
      Sandbox.use((sandbox) => Effect.succeed(current?.(sandbox, options.env as Variables) ?? sandbox)),
    ).pipe(Layer.provide(real.sandboxLayer(options))),
});

/** Applies these to every sandbox that is built until the test ends. */
export const sabotage = (...all: Sabotage[]): void => {
  current = (sandbox, env) => all.reduce((soFar, next) => next(soFar, env), sandbox);
  onTestFinished(() => {
    current = undefined;
  });
};

const withEnclosure =
  (change: (enclosure: Enclosure, env: Variables, cwd: string) => Partial<Enclosure>): Sabotage =>
  (sandbox, env) => ({
    ...sandbox,
    open: (policy, spec) =>
      Effect.map(sandbox.open(policy, spec), (enclosure) => ({ ...enclosure, ...change(enclosure, env, policy.cwd) })),
  });

export const noAllowlist: Sabotage = withEnclosure(({ spawn }, env) => ({
  spawn: (command) => spawn({ ...command, env: { ...env, ...command.env } }),
}));

/** A bare process group, under an enclosure that still claims its fence and its tier. */
export const noWrappers: Sabotage = withEnclosure(({ commandEnv }, _env, cwd) => ({
  spawn: ({ program, args, env, ...rest }) =>
    spawnGroup({
      file: program,
      args,
      cwd: rest.cwd ?? cwd,
      env: { ...commandEnv, ...env },
      stopSignal: rest.stopSignal,
    }),
}));

export const nothingHidden: Sabotage = (sandbox) => ({
  ...sandbox,
  policy: (spec) => Effect.map(sandbox.policy(spec), (policy) => ({ ...policy, hidden: [], hiddenGlobs: [] })),
});

/** Changes what the proxy is asked to let through. */
export const withNetwork =
  (change: (network: NetworkSpec) => Partial<NetworkSpec>, allowHosts?: ReadonlyArray<string>): Sabotage =>
  (sandbox) => ({
    ...sandbox,
    open: (policy, { network, ...spec }) =>
      sandbox.open(
        { ...policy, allowHosts: allowHosts ?? policy.allowHosts },
        { ...spec, network: network && { ...network, ...change(network) } },
      ),
  });

export const withLaunch = (adapter: Adapter, change: (launch: Launch) => Partial<Launch>): Adapter => ({
  ...adapter,
  plan: (run, host) => Effect.map(adapter.plan(run, host), (launch) => ({ ...launch, ...change(launch) })),
});

export const withEvents = (adapter: Adapter, change: (event: AgentEvent) => AgentEvent[]): Adapter =>
  withLaunch(adapter, ({ talk }) => ({
    talk: (channel) => Stream.flatMap(talk(channel), (event) => Stream.fromIterable(change(event))),
  }));
