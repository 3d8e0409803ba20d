import type { Writable } from "node:stream";
import { printable } from "@pi-cli-subagent/core/internal";
import { aborted } from "@pi-cli-subagent/runtime/apps";
import * as Effect from "effect/Effect";

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const;
export type Paint = (style: keyof typeof CODES, text: string) => string;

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
    paint: (style, text) => (hasColor && text ? `\x1b[${CODES[style][0]}m${text}\x1b[${CODES[style][1]}m` : text),
    write: (data) => void sink.write(data),
  };
};

export const makeTerminal = (stdout: Writable, stop: AbortSignal): Terminal => {
  const stopped = aborted(stop);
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

/** One line of JSON. The characters that JSON leaves raw and a terminal would obey are escaped. */
export const jsonLine = (value: unknown): string =>
  `${JSON.stringify(value).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`;

/** A problem and its fix, for standard error. */
export const problemText = (
  { paint }: Screen,
  label: string,
  { message, hint }: { readonly message: string; readonly hint: string | null },
): string =>
  `${paint("red", `${label}:`)} ${printable(message)}\n${hint ? `${printable(hint).replace(/^/gm, "  ")}\n` : ""}`;
