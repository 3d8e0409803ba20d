import { type ConfinedCommand, type Enclosure, type RunError, Sandbox, type Workspace } from "@pi-cli-subagent/core";
import { printable } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";

const TAIL_BYTES = 16 * 1024;

/** `exitCode` is `null` when it was stopped or killed, and `output` is the tail of both of its streams. */
export type ShellResult = Omit<NonNullable<Workspace["check"]>, "command">;

/** Runs a command line until it ends or `stop` completes, and waits until everything that it started has gone. */
export const runShell = Effect.fnUntraced(function* (
  enclosure: Enclosure,
  line: string,
  extra: Pick<ConfinedCommand, "env" | "access">,
  stop: Effect.Effect<unknown>,
): Effect.fn.Return<ShellResult, RunError, Sandbox | Scope.Scope> {
  const { host } = yield* Sandbox;
  const shell =
    host.platform === "win32"
      ? { program: "cmd.exe", args: ["/d", "/s", "/c", line] }
      : { program: "/bin/sh", args: ["-c", 'exec /bin/sh -c -- "$0" 2>&1', line] };
  const child = yield* enclosure.spawn({ ...shell, ...extra });
  yield* child.end;
  const ended = Effect.race(Effect.as(child.exit, true), Effect.as(stop, false));
  const keepTail = (kept: Buffer, chunk: Uint8Array): Buffer => Buffer.concat([kept, chunk]).subarray(-TAIL_BYTES - 1);
  const [byItself, tail] = yield* Effect.all(
    [Effect.tap(ended, () => child.stop), Stream.runFold(child.stdout, (): Buffer => Buffer.alloc(0), keepTail)],
    { concurrency: 2 },
  );
  const { code, stderr } = yield* child.exit;
  // A line that was cut could hold the end of a secret, which redaction would not know.
  const text = tail.length > TAIL_BYTES ? `…\n${tail.toString().replace(/^[^\n]*\n(?=.)|^.{0,1024}/s, "")}` : tail;
  return { exitCode: byItself ? code : null, output: printable(`${text}${stderr}`).trimEnd() };
}, Effect.scoped);
