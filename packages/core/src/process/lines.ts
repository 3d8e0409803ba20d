import { formatCount } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { RunError } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";

const LF = 0x0a;

/**
 * Splits bytes on LF alone, since U+2028 and CR can stand inside an event. A line is decoded only once it is whole,
 * which keeps UTF-8 intact across chunks. Blank lines are dropped.
 */
export const splitLines = <E>(
  bytes: Stream.Stream<Uint8Array, E>,
  maxBytes: number = LIMITS.lineBytes,
): Stream.Stream<string, E | RunError> =>
  Stream.suspend(() => {
    let parts: Buffer[] = [];
    let size = 0;

    const takeLine = (lines: string[], last: Buffer): void => {
      const line = (parts.length === 0 ? last : Buffer.concat([...parts, last])).toString("utf8");
      parts = [];
      size = 0;
      if (/\S/.test(line)) lines.push(line.endsWith("\r") ? line.slice(0, -1) : line);
    };

    const split = (chunk: Uint8Array): string[] => {
      const buffer = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
      const lines: string[] = [];
      for (let start = 0; start < buffer.length; ) {
        const end = buffer.indexOf(LF, start);
        const part = buffer.subarray(start, end === -1 ? buffer.length : end);
        size += part.length;
        if (size > maxBytes) break;
        if (end === -1) parts.push(part);
        else takeLine(lines, part);
        start += part.length + 1;
      }
      return lines;
    };

    const rest = Effect.suspend(() => {
      if (size > maxBytes) return Effect.fail(tooLong(maxBytes));
      const lines: string[] = [];
      takeLine(lines, Buffer.alloc(0));
      return Effect.succeed(lines);
    });

    return bytes.pipe(
      Stream.map((chunk) => ({ lines: split(chunk), overflowed: size > maxBytes })),
      Stream.takeUntil(({ overflowed }) => overflowed),
      Stream.map(({ lines }) => lines),
      Stream.concat(Stream.fromEffect(rest)),
      Stream.flattenIterable,
    );
  });

const tooLong = (maxBytes: number): RunError =>
  new RunError({
    kind: "output-limit",
    message: `The agent printed a line of over ${formatCount(maxBytes)} bytes.`,
    hint: "Ask for a shorter answer, or for commands that print less.",
  });
