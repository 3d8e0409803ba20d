import type { Writable } from "node:stream";
import { type Paint, painter } from "@pi-cli-subagent/presentation";
import type { OwnProcess } from "@pi-cli-subagent/runtime/apps";
import { printable } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

export interface Screen {
  readonly isTerminal: boolean;
  readonly hasColor: boolean;
  readonly columns: () => number;
  readonly paint: Paint;
  readonly write: (data: string | Uint8Array) => void;
}

export interface Terminal {
  readonly out: Screen;
  readonly err: Screen;
  /** Completes on a stop signal, or when the reader of standard output has gone. */
  readonly stopped: Effect.Effect<void>;
  /** Writes to standard output, and waits while its reader is behind. */
  readonly stream: (text: string) => Effect.Effect<void>;
}

const screen = (tty: NodeJS.WriteStream, sink: Writable, env: NodeJS.ProcessEnv): Screen => {
  const isTerminal = tty.isTTY === true && env.TERM !== "dumb";
  const hasColor = !env.NO_COLOR && (env.FORCE_COLOR ? !["0", "false"].includes(env.FORCE_COLOR) : isTerminal);
  return {
    isTerminal,
    hasColor,
    columns: () => tty.columns || 100,
    paint: painter(hasColor),
    write: (data) => void sink.write(data),
  };
};

export const makeTerminal = ({ stdout, stopped }: OwnProcess): Terminal => {
  const drained = Effect.callback<void>((resume) => {
    const done = (): void => resume(Effect.void);
    stdout.once("drain", done);
    return Effect.sync(() => stdout.off("drain", done));
  });
  return {
    out: screen(process.stdout, stdout, process.env),
    err: screen(process.stderr, process.stderr, process.env),
    stopped,
    stream: (text) => Effect.suspend(() => (stdout.write(text) ? Effect.void : Effect.race(drained, stopped))),
  };
};

/** A problem and its fix, for standard error. */
export const problemText = (
  { paint }: Screen,
  label: string,
  { message, hint }: { readonly message: string; readonly hint: string | null },
): string =>
  `${paint("red", `${label}:`)} ${printable(message)}\n${hint ? `${printable(hint).replace(/^/gm, "  ")}\n` : ""}`;
