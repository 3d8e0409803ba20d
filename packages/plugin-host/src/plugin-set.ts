import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import type * as Scope from "effect/Scope";
import { type Loaded, loadPlugin, refuseRepeats } from "./load.ts";

export interface PluginSet {
  /** The plugins in order, up to the first that is `wanted`: a later one cannot hold that one up. */
  readonly loadUntil: (wanted: (loaded: Loaded) => boolean) => Effect.Effect<ReadonlyArray<Loaded>>;
  /** For observers, who cannot wait for a hung plugin before them: a run may be over by then. */
  readonly each: ReadonlyArray<{ readonly source: string; readonly loaded: Effect.Effect<Loaded> }>;
}

interface Options {
  readonly from: string;
  readonly patienceMs: number;
  readonly builtIn: ReadonlyArray<string>;
}

/** How long observers wait to learn whether an earlier plugin has the same name. */
const NAME_CHECK_MS = 1000;

/** The user's plugins. All start to load when the first is needed, and none loads twice. */
export const pluginSet = Effect.fnUntraced(function* (
  sources: ReadonlyArray<string>,
  { from, patienceMs, builtIn }: Options,
): Effect.fn.Return<PluginSet, never, Scope.Scope> {
  const scope = yield* Effect.scope;
  // The scope owns each load, so that a caller who gives up does not spoil it for the next.
  const loads = yield* Effect.forEach([...new Set(sources)], (source) =>
    Effect.map(Effect.cached(Effect.forkIn(loadPlugin(source, from, patienceMs), scope)), (start) => ({
      source,
      start: Effect.uninterruptible(start),
    })),
  );

  const loadUntil: PluginSet["loadUntil"] = Effect.fnUntraced(function* (wanted) {
    const done: Loaded[] = [];
    for (const fiber of yield* Effect.forEach(loads, ({ start }) => start)) {
      const loaded = refuseRepeats(yield* Fiber.join(fiber), done, builtIn);
      done.push(loaded);
      if (wanted(loaded)) break;
    }
    return done;
  });

  const each = loads.map(({ source, start }) => ({
    source,
    loaded: loadUntil((loaded) => loaded.source === source).pipe(
      Effect.timeoutOrElse({ duration: NAME_CHECK_MS, orElse: () => Effect.succeed([]) }),
      Effect.flatMap((inOrder) => {
        const last = inOrder.at(-1);
        return last ? Effect.succeed(last) : Effect.flatMap(start, Fiber.join);
      }),
    ),
  }));
  return { loadUntil, each };
});
