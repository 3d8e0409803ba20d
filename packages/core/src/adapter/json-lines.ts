import { parseJson } from "@pi-cli-subagent/system";
import * as Predicate from "effect/Predicate";
import * as Stream from "effect/Stream";
import type { RunError } from "../model/errors.ts";
import type { AgentEvent } from "../model/events.ts";

export type JsonLine = { readonly [key: string]: unknown };

/** Decodes a CLI that prints one JSON object a line. Any other line is a `stray` event. */
export const decodeJsonLines = (
  lines: Stream.Stream<string, RunError>,
  decode: (value: JsonLine) => ReadonlyArray<AgentEvent>,
): Stream.Stream<AgentEvent, RunError> =>
  lines.pipe(
    Stream.chunks,
    Stream.map((batch) =>
      batch.flatMap((line): ReadonlyArray<AgentEvent> => {
        const value = parseJson(line);
        return Predicate.isObject(value) ? decode(value) : [{ type: "stray", line }];
      }),
    ),
    Stream.flattenIterable,
  );
