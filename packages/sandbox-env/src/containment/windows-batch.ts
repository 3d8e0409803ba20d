import { existsSync } from "node:fs";
import { win32 } from "node:path";
import type { RunError } from "@pi-cli-subagent/core";
import type { Command } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import { cannotStart } from "../errors.ts";
import type { Context } from "./launch.ts";

export interface CommandLine extends Pick<Command, "file" | "args"> {
  /** Whether `args` are already quoted for cmd.exe. */
  readonly verbatim?: boolean;
}

/** Windows ignores dots and spaces at the end of a name. */
const isBatch = (file: string): boolean => /\.(cmd|bat)[.\s]*$/i.test(file);

/** What the shims of npm and pnpm do besides calling their target. A file that does more is no shim. */
const BOILERPLATE =
  /^(echo off|goto start|:\w+|exit \/b.*|(set|end)local|call :find_dp0|if (exist|not defined) .*\(|\)( else \()?|set "?(dp0|_prog|pathext|node_path)=.*|)$/i;
const CALL =
  /^(?:endlocal & .* & )?(?<node>(?:"%_prog%"|"%~dp0\\node\.exe"|node) +)?"%(?:dp0%|~dp0)\\?(?<path>[^"%]+)" +%\*$/i;

/** A line break starts a second command. `%` can be quoted once, but a `call` in the file would expand it again. */
const UNQUOTABLE = /[\r\n%]/;

/** What a package manager's shim would run, and whether with Node. */
const shimTarget = (file: string, text: string): { path: string; withNode: boolean } | undefined => {
  const lines = text.split("\n").map((line) => line.trim().replace(/^@/, ""));
  const calls = lines.filter((line) => !BOILERPLATE.test(line)).map((line) => CALL.exec(line)?.groups);
  const [call] = calls;
  const isOtherInterpreter = lines.some((line) => /_prog=/i.test(line) && !/[=\\]node(\.exe)?"$/i.test(line));
  if (call?.path === undefined || isOtherInterpreter || calls.some((each) => each?.path !== call.path))
    return undefined;
  return { path: win32.resolve(win32.dirname(file), call.path), withNode: call.node !== undefined };
};

/**
 * Windows starts a batch file only through cmd.exe, which cannot pass on a line break or over 8,191 characters, and
 * would look for `node` in the repository first. So a shim is replaced by its target.
 */
export const withoutBatch = Effect.fnUntraced(function* (
  { file, args }: Pick<Command, "file" | "args">,
  { host, which }: Context,
): Effect.fn.Return<CommandLine, RunError> {
  if (!isBatch(file)) return { file, args };
  const shim = shimTarget(file, (yield* host.readFile(file)) ?? "");
  if (shim?.withNode) {
    const beside = win32.join(win32.dirname(file), "node.exe");
    const node = existsSync(beside) ? beside : yield* which("node.exe");
    if (node === undefined) return yield* cannotStart(file, "it needs node.exe, which is not on PATH");
    return { file: node, args: [shim.path, ...args] };
  }
  if (shim !== undefined && /\.exe$/i.test(shim.path)) return { file: shim.path, args };

  if ([file, ...args].some((arg) => UNQUOTABLE.test(arg))) {
    const reason = "a batch file cannot be given a line break or a % as text, so name the program that it runs";
    return yield* cannotStart(file, reason);
  }
  const { default: quote } = yield* Effect.promise(() => import("cross-spawn/lib/util/escape.js"));
  const line = [quote.batchCommand(file), ...args.map(quote.batchArgument)].join(" ");
  const shell = win32.join(host.variable("SystemRoot") ?? "C:\\Windows", "System32", "cmd.exe");
  return { file: shell, args: ["/d", "/e:on", "/v:off", "/s", "/c", `"${line}"`], verbatim: true };
});
