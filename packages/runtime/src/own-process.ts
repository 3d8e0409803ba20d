import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { setFlagsFromString } from "node:v8";
import * as NodeRuntime from "@effect/platform-node/NodeRuntime";
import { withGracefulCancel } from "@pi-cli-subagent/core/internal";
import { messageOf, printable } from "@pi-cli-subagent/system";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface OwnProcess {
  /** The real standard output. Whatever else writes to `process.stdout` now reaches standard error. */
  readonly stdout: Writable;
  /** Completes on a stop signal, or when standard output fails. A second signal changes nothing, so cleanup is never skipped. */
  readonly stopped: Effect.Effect<void>;
  /** What stopped it first. A failure of standard output counts as `SIGPIPE`. */
  readonly stopSignal: () => NodeJS.Signals | undefined;
}

const OUTPUT_HINT =
  "Free some space, or send it elsewhere. A run's answer and its change are kept: see `subagent list`.";

/** A reader such as `head` may leave when it has had enough. Every other error loses output. */
const isReaderGone = ({ code }: NodeJS.ErrnoException): boolean => code === "EPIPE" || code === "ECONNRESET";

/** The newest Node known to have the flag below. One without it would print an error. */
const LAST_NODE_TRIED = 26;

/**
 * Over a long stream V8 grows its young generation, and spent pipe buffers wait for that to fill: over 100 MB of
 * garbage. Its largest size can only be set on Node's command line, but this flag is read each time that it grows.
 */
const keepHeapSmall = (): void => {
  if (Number.parseInt(process.versions.node, 10) <= LAST_NODE_TRIED) setFlagsFromString("--semi-space-growth-factor=1");
};

/** The main of a process that is ours alone. The program gives the exit code, and a signal only asks it to stop. */
export const runMain = (program: (own: OwnProcess) => Effect.Effect<number>): void => {
  keepHeapSmall();
  const { stdout, flush } = takeOverOutput();
  let first: NodeJS.Signals | undefined;
  const asked = Deferred.makeUnsafe<void>();
  const stop = (signal: NodeJS.Signals): void => {
    first ??= signal;
    Deferred.doneUnsafe(asked, Effect.void);
  };
  // Effect's own handlers miss SIGHUP, and do not say which signal came.
  for (const signal of SIGNALS) process.on(signal, () => stop(signal));
  stdout.once("error", () => stop("SIGPIPE"));

  let code = 1;
  const main = withGracefulCancel(Deferred.await(asked), (stopped) =>
    Effect.map(program({ stdout, stopped, stopSignal: () => first }), (result) => {
      code = result;
    }),
  );
  // This exits whatever timers a plugin has left.
  const teardown = async (): Promise<void> => {
    // The cleanup is done, so from here a signal need not wait for a reader that never reads.
    for (const signal of SIGNALS) process.on(signal, () => process.exit(code));
    process.exit((await flush()) ? code : 1);
  };
  NodeRuntime.runMain(main, { teardown });
};

/** Plugins run inside this process, and must not spoil its output or end it. `flush` gives whether all was written. */
const takeOverOutput = (): { readonly stdout: Writable; readonly flush: () => Promise<boolean> } => {
  const write = process.stdout.write.bind(process.stdout);
  const isFile = !(process.stdout instanceof Socket);
  const stdout = new Writable({
    // Done at once where possible: a write that waited here would fall behind those to standard error.
    write: (chunk, _encoding, done) => {
      if (!isFile) return write(chunk) ? done() : void process.stdout.once("drain", done);
      // Node's own stream for a file drops what a full disk did not take, without an error.
      Result.match(
        Result.try(() => writeFileSync(1, chunk)),
        { onSuccess: () => done(), onFailure: (error) => done(error as Error) },
      );
    },
  });
  process.stdout.on("error", (error) => stdout.destroy(error));
  process.stdout.write = process.stderr.write.bind(process.stderr);
  // A reader that has gone is no crash. Those who care listen to `stdout` too.
  for (const stream of [process.stderr, stdout]) stream.on("error", () => {});
  const report = (error: unknown): void =>
    void process.stderr.write(`subagent: unexpected error: ${printable(messageOf(error))}\n`);
  process.on("uncaughtException", report).on("unhandledRejection", report);

  const flush = async (): Promise<boolean> => {
    await finished(stdout.end()).catch(() => {});
    await new Promise((resolve) => write("", resolve));
    const lost = stdout.errored && !isReaderGone(stdout.errored) ? stdout.errored : undefined;
    const complaint = lost ? `subagent: The output is incomplete: ${messageOf(lost)}\n  ${OUTPUT_HINT}\n` : "";
    await new Promise((resolve) => process.stderr.write(complaint, resolve));
    return lost === undefined;
  };
  return { stdout, flush };
};
