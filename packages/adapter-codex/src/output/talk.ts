import { type AgentEvent, type Channel, decodeJsonLines, type Launch } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import { type DecodeOptions, Decoder } from "./decode.ts";
import { startFailure } from "./failures.ts";
import { recordedUsage, usageEvent } from "./usage.ts";

/** How long Codex may take to exit once its output has ended. */
const EXIT_MS = 5000;

export const talk =
  (prompt: string, codexHome: string, options: DecodeOptions): Launch["talk"] =>
  (channel) => {
    const decoder = new Decoder(options);
    return decodeJsonLines(channel.lines, (line) => decoder.decode(line)).pipe(
      Stream.concat(Stream.fromIterableEffect(afterwards(decoder, channel, codexHome, options))),
      Stream.onStart(Effect.andThen(channel.send(prompt), channel.end)),
    );
  };

/** What the stream left unsaid: why Codex never began, or what its turn used. */
const afterwards = Effect.fnUntraced(function* (
  decoder: Decoder,
  channel: Channel,
  codexHome: string,
  { login }: DecodeOptions,
): Effect.fn.Return<ReadonlyArray<AgentEvent>> {
  const events = decoder.flush();
  if (decoder.threadId !== undefined) {
    const tokens = decoder.hasUsage ? undefined : yield* recordedUsage(codexHome, decoder.threadId);
    return tokens ? [...events, usageEvent(tokens)] : events;
  }
  if (decoder.hasFinished) return events;
  const exit = yield* Effect.timeoutOption(channel.exit, EXIT_MS);
  const failure = Option.isSome(exit) ? startFailure(exit.value, login) : undefined;
  return failure ? [...events, { type: "finished", failure }] : events;
});
