import { type AgentEvent, type Channel, decodeJsonLines, type Launch } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import { type DecodeOptions, Decoder } from "./decode.ts";
import { refusals, startFailure } from "./failures.ts";
import { recordedCommands } from "./sandbox.ts";
import { searchSession } from "./session-file.ts";
import { recordedUsage } from "./usage.ts";

/** How long Codex may take to exit once its output has ended. */
const EXIT_MS = 5000;

export interface Conversation {
  readonly talk: Launch["talk"];
  readonly usageSoFar: Launch["usageSoFar"];
  /**
   * Whether commands may have been tried, and none succeeded. Codex reports a sandbox that does not start as it does a
   * command that fails, so only starting the sandbox again tells which it was.
   */
  readonly needsRetest: () => boolean;
}

export const conversation = (prompt: string, codexHome: string, options: DecodeOptions): Conversation => {
  let needsRetest = true;
  let current: Decoder | undefined;

  const usageSoFar = Effect.gen(function* () {
    const threadId = current?.threadId;
    if (threadId === undefined) return undefined;
    return (yield* searchSession(codexHome, threadId, (lines) => recordedUsage(lines, threadId))) ?? undefined;
  });

  /** What the stream left unsaid. A first turn that ran a command and completed needs none of it. */
  const fromSessionFile = Effect.fnUntraced(function* (decoder: Decoder): Effect.fn.Return<ReadonlyArray<AgentEvent>> {
    const { threadId, hasUsage, hasShownCommand, hasSucceededCommand } = decoder;
    if (threadId === undefined) return decoder.flush();
    const commands = hasShownCommand ? undefined : yield* searchSession(codexHome, threadId, recordedCommands);
    needsRetest = !hasSucceededCommand && commands?.wereTried !== false;
    const usage = hasUsage ? undefined : yield* usageSoFar;
    return [...decoder.flush(), ...(commands?.failures ?? []), ...(usage ? [{ type: "usage" as const, usage }] : [])];
  });

  const talk: Launch["talk"] = (channel) => {
    const decoder = new Decoder(options);
    current = decoder;
    return decodeJsonLines(channel.lines, (line) => decoder.decode(line)).pipe(
      Stream.concat(Stream.fromIterableEffect(fromSessionFile(decoder))),
      Stream.concat(Stream.fromIterableEffect(fromStandardError(decoder, channel, options))),
      Stream.onStart(Effect.andThen(channel.send(prompt), channel.end)),
    );
  };
  return { talk, usageSoFar, needsRetest: () => needsRetest };
};

const fromStandardError = Effect.fnUntraced(function* (
  decoder: Decoder,
  channel: Channel,
  { login }: DecodeOptions,
): Effect.fn.Return<ReadonlyArray<AgentEvent>> {
  const exit = Option.getOrUndefined(yield* Effect.timeoutOption(channel.exit, EXIT_MS));
  if (!exit) return [];
  if (decoder.threadId !== undefined || decoder.hasFinished) return refusals(exit.stderr);
  const failure = startFailure(exit, login);
  return failure ? [{ type: "finished", failure }] : [];
});
