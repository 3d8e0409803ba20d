import { setMaxListeners } from "node:events";
import type { SubagentOptions } from "@pi-cli-subagent/jobs";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as FiberSet from "effect/FiberSet";
import * as ManagedRuntime from "effect/ManagedRuntime";
import * as Scope from "effect/Scope";
import { Operations } from "./operations.ts";

/** Where a long-lived host's promises meet our effects: the Promise API, the MCP server or a session of Pi. */
export interface HostSession {
  /** What is started on this directly is interrupted by `close`. */
  readonly runtime: ManagedRuntime.ManagedRuntime<Operations, never>;
  /** Aborts when `close` is called. Calls take it as a cancel, and so still give their outcomes. */
  readonly closing: AbortSignal;
  /** Starts work that `close` waits for. */
  readonly fork: <A, E>(work: Effect.Effect<A, E, Operations>) => Fiber.Fiber<A, E>;
  readonly run: <A, E>(work: Effect.Effect<A, E, Operations>) => Promise<A>;
  readonly close: () => Promise<void>;
}

export const openHostSession = (options: SubagentOptions = {}): HostSession => {
  const runtime = ManagedRuntime.make(Operations.layer(options));
  const fibers = Effect.runSync(Scope.provide(FiberSet.make(), runtime.scope));
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const fork: HostSession["fork"] = (work) => {
    const fiber = runtime.runFork(work);
    FiberSet.addUnsafe(fibers, fiber);
    return fiber;
  };
  return {
    runtime,
    closing: closing.signal,
    fork,
    run: (work) => Effect.runPromise(Fiber.join(fork(work))),
    close: async () => {
      closing.abort();
      await Effect.runPromise(FiberSet.awaitEmpty(fibers));
      await runtime.dispose();
    },
  };
};

/** Completes when the signal aborts. */
export const aborted = (signal: AbortSignal | undefined): Effect.Effect<void> =>
  Effect.callback((resume) => {
    const done = (): void => resume(Effect.void);
    if (signal?.aborted) return done();
    signal?.addEventListener("abort", done, { once: true });
    return Effect.sync(() => signal?.removeEventListener("abort", done));
  });
