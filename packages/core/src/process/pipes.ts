import type { Readable } from "node:stream";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { LIMITS } from "../model/limits.ts";

export interface Reader {
  readonly stream: Stream.Stream<Uint8Array>;
  /** Takes in what is left in the pipe, however slow the consumer is. For use once the writers are gone. */
  readonly release: () => void;
}

/** Reads only as fast as the stream is consumed. */
export const reader = (pipe: Readable): Reader => {
  let chunks: Uint8Array[] = [];
  let released = false;
  let wake = (): void => {};
  pipe.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    if (!released && chunks.length > 1) pipe.pause();
    wake();
  });
  pipe.on("close", () => wake());
  const pull = Effect.callback<[Uint8Array, ...Uint8Array[]], Cause.Done>((resume) => {
    wake = () => {
      const [first, ...others] = chunks;
      if (first === undefined && !pipe.closed) return;
      wake = () => {};
      chunks = [];
      pipe.resume();
      resume(first === undefined ? Cause.done() : Effect.succeed([first, ...others]));
    };
    wake();
  });
  return {
    stream: Stream.fromPull(Effect.succeed(pull)),
    release: () => {
      released = true;
      pipe.resume();
    },
  };
};

/** Drains a pipe and keeps its end. A line that was cut is dropped, so that no half of a secret escapes redaction. */
export const tail = (pipe: Readable): (() => string) => {
  let kept: Buffer = Buffer.alloc(0);
  let cut = false;
  pipe.on("data", (chunk: Buffer) => {
    cut ||= kept.length + chunk.length > LIMITS.stderrTailBytes;
    kept = Buffer.concat([kept, chunk]).subarray(-LIMITS.stderrTailBytes);
  });
  return () => {
    const text = kept.toString("utf8").trimEnd();
    return cut ? text.replace(/^[^\n]*\n|^\S*/, "…") : text;
  };
};

/** Waits for a pipe's end, but only briefly: a process that escaped can hold it for ever. */
export const settled = (pipe: Readable): Effect.Effect<void> =>
  Effect.callback((resume) => {
    if (pipe.closed) return resume(Effect.void);
    const done = (): void => resume(Effect.void);
    // The immediate lets a busy event loop read the pipe once more before we give up on it.
    const timer = setTimeout(() => setImmediate(done), 100);
    pipe.once("close", () => {
      clearTimeout(timer);
      done();
    });
  });
