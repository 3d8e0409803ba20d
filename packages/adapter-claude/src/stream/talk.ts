import { decodeJsonLines, type Launch } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { Decoder } from "./decode.ts";
import type { Expected } from "./expected.ts";
import { markSandboxFailures } from "./sandbox-failures.ts";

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
