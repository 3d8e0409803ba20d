import type { AgentEvent, Channel, RunError } from "@pi-cli-subagent/core";
import { formatDuration, parseJson } from "@pi-cli-subagent/system";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import * as Pull from "effect/Pull";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import type { PluginChannel, PluginLaunch } from "../api.ts";
import { readEvent } from "../shapes.ts";
import { errorFromThrown, pluginError } from "./errors.ts";
import type { HookRunner } from "./hook-runner.ts";

/** Under core's two seconds for the last events, so that the failure names the plugin. */
const AFTER_EXIT_MS = 1500;

export const bridgeTalk = (
  launch: PluginLaunch,
  channel: Channel,
  { plugin, runner, patienceMs }: { readonly plugin: string; readonly runner: HookRunner; readonly patienceMs: number },
): Stream.Stream<AgentEvent, RunError> =>
  Stream.unwrap(
    Effect.gen(function* () {
      const fail = (thrown: unknown): RunError => errorFromThrown(plugin, "talk", thrown);
      const plain = yield* plainChannel(channel, runner);
      const events = yield* Effect.try({ try: () => launch.talk(plain), catch: fail });
      if (!Predicate.hasProperty(events, Symbol.asyncIterator)) {
        return yield* pluginError(plugin, "has a talk that is not an async generator.");
      }
      const iterator = yield* Effect.try({ try: () => events[Symbol.asyncIterator](), catch: fail });
      // Never awaited: a generator that hangs would hang in this too.
      yield* Effect.addFinalizer(() => Effect.sync(() => void (async () => iterator.return?.())().catch(() => {})));

      let hasFinished = false;
      runner.hold();
      const next = Effect.tryPromise({
        try: async () => {
          runner.release();
          const step = await iterator.next();
          runner.hold();
          return step.done ? undefined : readEvent(step.value);
        },
        catch: fail,
      }).pipe(
        Effect.flatMap((event): Pull.Pull<readonly [AgentEvent], RunError> => {
          if (!event) return Cause.done();
          if (Result.isFailure(event)) {
            return Effect.fail(
              pluginError(plugin, `gave an event that is not valid: ${event.failure}`, "malformed-stream"),
            );
          }
          hasFinished ||= event.success.type === "finished";
          return Effect.succeed([event.success]);
        }),
      );
      const hung = Effect.race(
        Effect.as(runner.stalled(patienceMs), `for ${formatDuration(patienceMs)}`),
        Effect.as(Effect.andThen(channel.exit, runner.stalled(AFTER_EXIT_MS)), "after the agent had gone"),
      ).pipe(Effect.flatMap((when) => (hasFinished ? Effect.void : pluginError(plugin, `hung in talk ${when}.`))));
      return Stream.interruptWhen(Stream.fromPull(Effect.succeed(next)), hung);
    }),
  );

const plainChannel = Effect.fnUntraced(function* (
  channel: Channel,
  runner: HookRunner,
): Effect.fn.Return<PluginChannel, never, Scope.Scope> {
  const pulls = {
    lines: yield* Stream.toPull(channel.lines),
    text: yield* Stream.toPull(channel.text ?? Stream.map(channel.lines, (line) => `${line}\n`)),
  };
  yield* runner.open;
  let chosen: keyof typeof pulls | undefined;
  async function* read(form: keyof typeof pulls): AsyncGenerator<string> {
    chosen ??= form;
    if (chosen !== form) throw new TypeError("The output can be read as `text` or as `lines`, but not as both.");
    const pull = Pull.catchDone(pulls[form], () => Effect.undefined);
    for (let batch = await runner.run(pull); batch; batch = await runner.run(pull)) yield* batch;
  }
  const lines = read("lines");
  return {
    lines,
    text: read("text"),
    async *decodeJson(decode) {
      for await (const line of lines) {
        const value = parseJson(line);
        if (Predicate.isObject(value)) yield* decode(value);
        else yield { type: "stray", line };
      }
    },
    send: (text) => {
      if (typeof text !== "string") throw new TypeError(`send takes a string, not ${typeof text}.`);
      runner.run(channel.send(text));
    },
    end: () => void runner.run(channel.end),
    exit: () => runner.run(channel.exit),
    signal: yield* Effect.abortSignal,
  };
});
