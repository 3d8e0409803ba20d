import type { RunEvent, Warning } from "@pi-cli-subagent/core";
import { formatDuration } from "@pi-cli-subagent/system";
import type * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Queue from "effect/Queue";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import type { Observer } from "./api.ts";
import { describeThrown } from "./bridge/errors.ts";
import type { Loaded, PluginSet } from "./load.ts";

/** Hands an event on, if there is one, without waiting. Gives the observers' failures since the last call. */
export type Notify = (event?: RunEvent) => Effect.Effect<ReadonlyArray<Warning>>;

/** What may wait for one plugin, in characters. An event counts for at least a thousand. */
const BACKLOG = 8_000_000;
/** For the last events, when the scope closes. */
const DRAIN_MS = 3000;

const weightOf = (event: RunEvent): number =>
  Object.values(event).reduce<number>((sum, value) => sum + (typeof value === "string" ? value.length : 0), 1000);

export const observe = Effect.fnUntraced(function* (
  plugins: PluginSet["each"],
): Effect.fn.Return<Notify, never, Scope.Scope> {
  const unreported: Warning[] = [];
  // A failure on the outcome comes too late for that outcome.
  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      for (const { message } of unreported) process.emitWarning(message, "PluginWarning");
    }),
  );
  const feeds = yield* Effect.forEach(plugins, ({ source, loaded }) => {
    const reported = new Set<string>();
    return feed(loaded, (topic, problem) => {
      if (!reported.has(topic))
        unreported.push({ kind: "plugin-failed", message: `The plugin "${source}" ${problem}` });
      reported.add(topic);
    });
  });
  yield* Effect.addFinalizer(() => Effect.forEach(feeds, ({ close }) => close, { concurrency: "unbounded" }));
  return (event) =>
    Effect.sync(() => {
      if (event) for (const { offer } of feeds) offer(event);
      return unreported.splice(0);
    });
});

/** Each plugin has its own queue, so that a slow one holds up no other. */
const feed = Effect.fnUntraced(function* (
  loaded: Effect.Effect<Loaded>,
  report: (topic: string, problem: string) => void,
): Effect.fn.Return<{ offer: (event: RunEvent) => void; close: Effect.Effect<unknown> }, never, Scope.Scope> {
  const queue = yield* Queue.unbounded<RunEvent, Cause.Done>();
  let backlog = 0;
  const tell = (observer: Observer, event: RunEvent): Effect.Effect<void> =>
    Effect.forEach(
      [
        () => observer.onEvent?.(structuredClone(event)),
        () => event.type === "outcome" && observer.onOutcome?.(structuredClone(event.outcome)),
      ],
      (call) =>
        Effect.tryPromise({ try: async () => call(), catch: describeThrown }).pipe(
          Effect.catch((message) => Effect.sync(() => report("threw", `has an observer that threw: ${message}`))),
        ),
      { discard: true },
    );
  const fiber = yield* Effect.flatMap(loaded, ({ plugin }) => {
    // A plugin that did not load is reported by `doctor` and to whoever calls it, not in every other agent's run.
    const observers = Result.getOrUndefined(plugin)?.observers ?? [];
    if (observers.length === 0) return Effect.asVoid(Queue.shutdown(queue));
    return Stream.runForEach(Stream.fromQueue(queue), (event) =>
      Effect.map(
        Effect.forEach(observers, (observer) => tell(observer, event), { concurrency: "unbounded" }),
        () => {
          backlog -= weightOf(event);
        },
      ),
    );
  }).pipe(Effect.forkScoped);

  const late = `was still busy ${formatDuration(DRAIN_MS)} after the run, so its observers may have missed events.`;
  return {
    offer: (event) => {
      // There is one outcome a run, and it is what most observers wait for.
      if (backlog > BACKLOG && event.type !== "outcome") report("slow", "is too slow, so its observers missed events.");
      else if (Queue.offerUnsafe(queue, event)) backlog += weightOf(event);
      else backlog = 0;
    },
    close: Effect.andThen(Queue.end(queue), Fiber.await(fiber)).pipe(
      Effect.interruptible,
      Effect.timeoutOrElse({ duration: DRAIN_MS, orElse: () => Effect.sync(() => report("late", late)) }),
    ),
  };
});
