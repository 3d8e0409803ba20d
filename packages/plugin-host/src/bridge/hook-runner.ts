import { RunError } from "@pi-cli-subagent/core";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import type * as Scope from "effect/Scope";

type Runner = <A, E>(effect: Effect.Effect<A, E>) => Promise<A>;

const hookEnded = (): RunError =>
  new RunError({ kind: "agent-error", message: "The host was called after its hook had ended.", hint: null });

/**
 * The one place where a plugin's promises run our effects. It is open only inside a scope, which ends whatever was
 * started through it. It also times the plugin, leaving out the time that it waits for us, to notice one that hangs.
 */
export class HookRunner {
  #run: Runner | undefined;
  #now: () => number = () => 0;
  #hostCalls = 0;
  #since = 0;

  readonly open: Effect.Effect<void, never, Scope.Scope> = Effect.gen({ self: this }, function* () {
    const clock = yield* Clock.Clock;
    this.#now = () => clock.currentTimeMillisUnsafe();
    this.#since = this.#now();
    this.#run = yield* FiberSet.makeRuntimePromise();
    yield* Effect.addFinalizer(() =>
      Effect.sync(() => {
        this.#run = undefined;
      }),
    );
  });

  /** Runs an effect for the plugin. The time that it takes is not the plugin's. */
  run<A>(effect: Effect.Effect<A, RunError>): Promise<A> {
    this.hold();
    const promise = this.#run?.(effect) ?? Promise.reject(hookEnded());
    // This also handles a rejection that the plugin ignores, which would end the host.
    promise.then(this.release, this.release);
    return promise;
  }

  readonly hold = (): void => {
    this.#hostCalls++;
  };

  readonly release = (): void => {
    this.#hostCalls--;
    this.#since = this.#now();
  };

  /** Completes once the plugin has run for this long without waiting for us. */
  stalled(limitMs: number): Effect.Effect<void> {
    const left = (): number => limitMs - (this.#hostCalls > 0 ? 0 : this.#now() - this.#since);
    return Effect.gen(function* () {
      while (left() > 0) yield* Effect.sleep(left());
    });
  }
}
