import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { RunError } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";

export interface ExitStatus {
  readonly code: number | null;
  readonly signal: string | null;
  /** The tail of standard error. */
  readonly stderr: string;
}

/** A command and everything that it starts. */
export interface Child {
  /** Read it once. It ends soon after `stop`, even if a process that escaped holds the pipe. */
  readonly stdout: Stream.Stream<Uint8Array>;
  /** Never waits and never fails. */
  readonly send: (data: string | Uint8Array) => Effect.Effect<void>;
  /** Closes standard input. */
  readonly end: Effect.Effect<void>;
  /** Waits for the command itself, whose descendants may still be running. */
  readonly exit: Effect.Effect<ExitStatus>;
  /** The stop signal, two seconds, KILL to everything, and a wait until it is gone. Closing the scope does the same. */
  readonly stop: Effect.Effect<void>;
}

export interface Collected extends ExitStatus {
  readonly stdout: Buffer;
}

/** Gives a child its whole input, and waits for its whole output. */
export const collect = Effect.fnUntraced(function* (
  child: Child,
  input: string | Uint8Array = "",
  maxBytes: number = LIMITS.lineBytes,
): Effect.fn.Return<Collected, RunError> {
  yield* child.send(input);
  yield* child.end;
  const chunks: Uint8Array[] = [];
  let size = 0;
  const read = Stream.runForEach(child.stdout, (chunk) => {
    size += chunk.length;
    chunks.push(chunk);
    return size > maxBytes
      ? Effect.fail(
          new RunError({ kind: "output-limit", message: `A command printed over ${maxBytes} bytes.`, hint: null }),
        )
      : Effect.void;
  });
  const [status] = yield* Effect.all([Effect.tap(child.exit, child.stop), read], { concurrency: 2 });
  return { ...status, stdout: Buffer.concat(chunks) };
});
