import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { setFlagsFromString } from "node:v8";
import { messageOf, printable } from "@pi-cli-subagent/core/internal";
import * as Result from "effect/Result";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
export type StopSignal = (typeof SIGNALS)[number];

export interface OwnProcess {
  /** The real standard output. Whatever else writes to `process.stdout` now reaches standard error. */
  readonly stdout: Writable;
  /** The first stop signal. A later one changes nothing, so cleanup is never skipped. */
  readonly signalled: Promise<StopSignal>;
  /** Exits once the output is written, whatever timers a plugin has left. Output that was lost makes it exit 1. */
  readonly exit: (code: number) => Promise<never>;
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

/** For a program that is ours alone. Plugins run inside it, and must not spoil its output or end it. */
export const ownProcess = (): OwnProcess => {
  keepHeapSmall();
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

  const flush = async (): Promise<void> => {
    await finished(stdout.end()).catch(() => {});
    await Promise.all([
      new Promise((resolve) => write("", resolve)),
      new Promise((resolve) => process.stderr.write("", resolve)),
    ]);
  };
  return {
    stdout,
    signalled: new Promise((resolve) => {
      for (const signal of SIGNALS) process.on(signal, () => resolve(signal));
    }),
    exit: async (code) => {
      // The cleanup is done, so from here a signal need not wait for a reader that never reads.
      for (const signal of SIGNALS) process.on(signal, () => process.exit(code));
      await flush();
      const { errored } = stdout;
      if (!errored || isReaderGone(errored)) process.exit(code);
      process.stderr.write(`subagent: The output is incomplete: ${messageOf(errored)}\n  ${OUTPUT_HINT}\n`, () =>
        process.exit(1),
      );
      return new Promise(() => {});
    },
  };
};
