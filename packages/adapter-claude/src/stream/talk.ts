import { type AgentEvent, decodeJsonLines, type Launch } from "@pi-cli-subagent/core";
import * as Arr from "effect/Array";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { Decoder } from "./decode.ts";
import type { Expected } from "./expected.ts";
import { exitEvents } from "./failures.ts";

/** `countStarts` tells how many commands have got through the sandbox's set-up. */
export const talk =
  (input: string, expected: Expected, countStarts: Effect.Effect<number>): Launch["talk"] =>
  ({ send, end, lines, exit }) => {
    const decoder = new Decoder(expected);
    const last = Effect.map(exit, (status) => [...decoder.flush(), ...exitEvents(status, decoder.hasSpoken)]);
    return decodeJsonLines(lines, decoder.decode).pipe(
      Stream.mapArrayEffect(confirmSandboxFailures(countStarts)),
      Stream.concat(Stream.fromIterableEffect(last)),
      Stream.onStart(Effect.andThen(send(input), end)),
    );
  };

type Batch = readonly [AgentEvent, ...AgentEvent[]];

/** A command can print the very words of a broken sandbox. Unlike the sandbox, it has then also started. */
const confirmSandboxFailures = (countStarts: Effect.Effect<number>): ((batch: Batch) => Effect.Effect<Batch>) => {
  let explained = 0;
  const confirm = (event: AgentEvent, starts: number): AgentEvent => {
    if (event.type !== "tool" || event.kind !== "command") return event;
    const isSuspect = event.status === "sandbox-failed";
    if (isSuspect && starts <= explained) return event;
    if (isSuspect || event.status === "succeeded" || event.output?.startsWith("Exit code")) explained++;
    return isSuspect ? { ...event, status: "failed" } : event;
  };
  return (batch) => {
    const hasSuspect = batch.some((event) => event.type === "tool" && event.status === "sandbox-failed");
    return Effect.map(hasSuspect ? countStarts : Effect.succeed(0), (starts) =>
      Arr.map(batch, (event) => confirm(event, starts)),
    );
  };
};
