import {
  type Adapter,
  type DispatchOptions,
  dispatch,
  type Outcome,
  Registry,
  type RunEvent,
  type RunRequest,
  type Sandbox,
} from "@pi-cli-subagent/core";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { onTestFinished } from "vitest";
import { type Files, makeWorld, type World } from "./make-world.ts";

export interface TestWorld extends World {
  /** The production sandbox over this world's environment as it is now, and these adapters. */
  readonly layer: (...adapters: Adapter[]) => Layer.Layer<Sandbox | Registry>;
  readonly run: (
    adapter: Adapter,
    request: Partial<RunRequest>,
    options?: DispatchOptions,
  ) => Promise<{ readonly outcome: Outcome; readonly events: ReadonlyArray<RunEvent> }>;
}

/** A world that is removed when the current test ends. */
export const testWorld = (committed?: Files | null, parent?: string): TestWorld => {
  const world = makeWorld(committed, parent);
  onTestFinished(world.dispose);
  const layer: TestWorld["layer"] = (...adapters) =>
    Layer.merge(sandboxLayer({ env: { ...world.env } }), Registry.layer(adapters));
  const run: TestWorld["run"] = async (adapter, request, options = {}) => {
    const events: RunEvent[] = [];
    const onEvent = (event: RunEvent): Effect.Effect<void> => {
      events.push(event);
      return options.onEvent?.(event) ?? Effect.void;
    };
    const whole = { agent: adapter.name, task: "Look around.", cwd: world.repo, ...request };
    const outcome = await Effect.runPromise(Effect.provide(dispatch(whole, { ...options, onEvent }), layer(adapter)));
    return { outcome, events };
  };
  return { ...world, layer, run };
};
