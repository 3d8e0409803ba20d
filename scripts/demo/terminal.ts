import { spawn } from "node:child_process";
import { once } from "node:events";
import * as Effect from "effect/Effect";
import { wrap } from "../../packages/presentation/src/wrap.ts";

/** What the CLI wraps to when its output is not a terminal. */
const PICTURE_COLUMNS = 100;
const CODES = { bold: 1, dim: 2, red: 31, green: 32 } as const;

interface Surroundings {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
}

export interface Terminal {
  readonly say: (text: string, style: keyof typeof CODES) => void;
  readonly check: (holds: boolean, text: string) => void;
  /** Gives the exit code. */
  readonly run: (program: string, args: ReadonlyArray<string>, where: Surroundings) => Effect.Effect<number | null>;
  /** Standard output so far. It has a command's part only when recording. */
  readonly transcript: () => string;
}

/** A recording is in colour and of a fixed width. Otherwise commands get the user's own terminal. */
export const openTerminal = (isRecording: boolean): Terminal => {
  const { stdout, env } = process;
  const color = isRecording || (stdout.isTTY && stdout.hasColors());
  const width = isRecording ? PICTURE_COLUMNS : stdout.columns || Number.POSITIVE_INFINITY;
  const display = isRecording
    ? { FORCE_COLOR: "1" }
    : { TERM: env.TERM, TERM_PROGRAM: env.TERM_PROGRAM, NO_COLOR: env.NO_COLOR };
  let transcript = "";
  const print = (text: string): void => {
    transcript += text;
    stdout.write(text);
  };
  const paint = (text: string, style: keyof typeof CODES): string =>
    color ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;

  return {
    say: (text, style) => {
      for (const line of wrap(text, width)) print(`${paint(line, style)}\n`);
    },
    check: (holds, text) =>
      print(`${holds ? paint("✓", "green") : paint("✗", "red")} ${wrap(text, width - 2).join("\n  ")}\n`),
    run: (program, args, { cwd, env }) =>
      Effect.suspend(() => {
        const child = spawn(program, args, {
          cwd,
          env: { ...display, ...env },
          stdio: ["ignore", isRecording ? "pipe" : "inherit", "inherit"],
        });
        child.stdout?.setEncoding("utf8").on("data", print);
        const ended = once(child, "close").then(() => child.exitCode);
        const end = Effect.promise(() => ended);
        return Effect.onInterrupt(end, () =>
          Effect.andThen(
            Effect.sync(() => child.kill()),
            end,
          ),
        );
      }),
    transcript: () => transcript,
  };
};
