import { join } from "node:path";
import { EventBody, type RunEvent } from "@pi-cli-subagent/core";
import { splitLines } from "@pi-cli-subagent/core/internal";
import { attempt } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import type { Entry } from "./entry.ts";
import { FILES, inRecords, POLL_MS, RecordError } from "./format.ts";

const CHUNK_BYTES = 256 * 1024;
/** The outcome's line holds the whole answer, which escaping can make longer than the line that it came in. */
const LINE_BYTES = 400 * 1024 * 1024;
const isBody = Schema.is(EventBody);
const TYPES = new Set<string>(EventBody.members.map(({ fields }) => fields.type.literal));
const DAMAGED = "A line of the stored events is torn or damaged, and was skipped.";

/** `later` is an event of a type that a later release added. */
const decodeLine = (line: string): (EventBody & { readonly at: string }) | "later" | "damaged" => {
  const event: unknown = JSON.parse(line);
  if (!Predicate.isObject(event)) return "damaged";
  const { at, type } = event;
  if (typeof at !== "string" || typeof type !== "string" || Number.isNaN(Date.parse(at))) return "damaged";
  if (!TYPES.has(type)) return "later";
  return isBody(event) ? { ...event, at } : "damaged";
};

/** A run's stored events. At the end of the file it goes on for as long as `more` says that the run does. */
export const storedEvents = (
  entry: Entry,
  more: Effect.Effect<boolean, RecordError>,
): Stream.Stream<RunEvent, RecordError> =>
  Stream.suspend(() => {
    let at = new Date(0).toISOString();
    return splitLines(bytesOf(join(entry.folder, FILES.events), more), LINE_BYTES).pipe(
      Stream.mapError((error) =>
        error instanceof RecordError
          ? error
          : new RecordError({ reason: "corrupt", message: error.message, hint: null }),
      ),
      Stream.map((line): RunEvent | undefined => {
        const event = attempt(() => decodeLine(line)) ?? "damaged";
        if (event === "later") return undefined;
        if (event === "damaged")
          return { runId: entry.id, at, type: "notice", kind: "damaged-record", message: DAMAGED };
        at = event.at;
        return { ...event, runId: entry.id };
      }),
      Stream.filter(Predicate.isNotUndefined),
    );
  });

const bytesOf = (path: string, more: Effect.Effect<boolean, RecordError>): Stream.Stream<Uint8Array, RecordError> =>
  Stream.paginate(
    0,
    Effect.fnUntraced(function* (offset) {
      // Asked before the read, so that what the owner wrote last is not missed.
      const isOpen = yield* more;
      const chunk = yield* readAt(path, offset);
      if (chunk.length > 0) return [[chunk], Option.some(offset + chunk.length)] as const;
      if (isOpen) yield* Effect.sleep(POLL_MS);
      return [[], isOpen ? Option.some(offset) : Option.none()] as const;
    }),
  );

/** Empty at the end of the file, and before the run has made it. */
const readAt = (path: string, offset: number): Effect.Effect<Uint8Array, RecordError> =>
  inRecords("read the run's events", (files) =>
    Stream.mkUint8Array(files.stream(path, { offset, bytesToRead: CHUNK_BYTES, chunkSize: CHUNK_BYTES })).pipe(
      Effect.catchReason("PlatformError", "NotFound", () => Effect.succeed(new Uint8Array())),
    ),
  );
