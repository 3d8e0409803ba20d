import { type AgentEvent, decodeJsonLines, type Launch } from "@pi-cli-subagent/core";
import * as Arr from "effect/Array";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { Decoder } from "./decode.ts";
import type { Expected } from "./expected.ts";
import type { ToolEvent } from "./tools.ts";

/** `countStarts` tells how many commands have got through the sandbox's set-up. */
export const talk =
  (input: string, expected: Expected, countStarts: Effect.Effect<number>): Launch["talk"] =>
  ({ send, end, lines, exit }) => {
    const decoder = new Decoder(expected);
    const last = Effect.map(exit, (status) => decoder.end(status));
    return decodeJsonLines(lines, decoder.decode).pipe(
      Stream.mapArrayEffect(markSandboxFailures(countStarts)),
      Stream.concat(Stream.fromIterableEffect(last)),
      Stream.onStart(Effect.andThen(send(input), end)),
    );
  };

type Batch = Arr.NonEmptyReadonlyArray<AgentEvent>;

// A success counts too: for `grep` and `git diff`, the CLI takes a broken sandbox's exit 1 for an answer.
const isEndedCommand = (event: AgentEvent): event is ToolEvent =>
  event.type === "tool" && event.kind === "command" && (event.status === "succeeded" || event.status === "failed");

/**
 * Marks the commands that the sandbox could not start. Their output and exit code prove nothing either way, so each
 * command that ends must be matched by one start, which `countStarts` counts from inside the sandbox.
 */
const markSandboxFailures = (countStarts: Effect.Effect<number>): ((batch: Batch) => Effect.Effect<Batch>) => {
  let matched = 0;
  const mark = (event: AgentEvent, starts: number): AgentEvent => {
    if (!isEndedCommand(event)) return event;
    if (matched >= starts) return { ...event, status: "sandbox-failed" };
    matched++;
    return event;
  };
  return (batch) =>
    batch.some(isEndedCommand)
      ? Effect.map(countStarts, (starts) => Arr.map(batch, (event) => mark(event, starts)))
      : Effect.succeed(batch);
};
