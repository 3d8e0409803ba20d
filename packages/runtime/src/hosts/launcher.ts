// How a host starts `subagent`. Both Node and the script are named in full: an editor may not have the shell's PATH,
// and a version manager would choose whichever Node the open project asks for.
import { statSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { type Host, InvalidRequest, type RunError, Sandbox } from "@pi-cli-subagent/core";
import { type Services, User } from "@pi-cli-subagent/jobs";
import { findNode } from "@pi-cli-subagent/sandbox-env/internal";
import { attempt, findExecutable, kindOf, realPath, searchPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

export interface Launcher {
  /** The words before the verb. */
  readonly start: ReadonlyArray<string>;
  /** `--config FILE`, where the call had it. */
  readonly config: ReadonlyArray<string>;
  readonly warnings: ReadonlyArray<string>;
}

/** Folders on `PATH` that last for one shell or one script: fnm's, Yarn's, and a package's. */
const SHORT_LIVED = /[/\\](fnm_multishells|xfs-\w+|yarn--[\w.-]+|node_modules)[/\\]/;
const PACKAGE_CACHE = /[/\\](_npx|dlx|bunx-[^/\\]+)[/\\]/;

export const findLauncher = Effect.fnUntraced(function* (
  program: string | undefined,
): Effect.fn.Return<Launcher, InvalidRequest | RunError, Services> {
  const { host, which } = yield* Sandbox;
  const { options, settings } = yield* User;
  const found = program === undefined ? yield* which("subagent") : resolve(program);
  const real = found && kindOf(found) === "file" ? realPath(found) : undefined;
  if (!real) {
    const message = program === undefined ? "The subagent command is not on PATH." : `There is no file ${found}.`;
    return yield* new InvalidRequest({
      message,
      hint: "Install pi-cli-subagent, or give the command's path as program.",
    });
  }
  const own = lastingPath(host, "subagent", real);
  const start = /\.[cm]?[jt]s$/.test(real) ? [lastingPath(host, "node", yield* findNode(which)), own] : [own];
  const config = options.config === undefined ? [] : ["--config", settings.file];
  if (config.length > 0 && !attempt(() => statSync(settings.file).isFile())) {
    const message = `The host could not read ${settings.file} later, since it is not a regular file.`;
    return yield* new InvalidRequest({ message, hint: "Save the settings in a file, and give that to --config." });
  }
  const odd = [...start, ...config].find((word) => /\$\{|\p{Cc}/u.test(word));
  if (odd !== undefined) {
    const message = `A host would misread the path ${JSON.stringify(odd)}.`;
    return yield* new InvalidRequest({ message, hint: 'Move it to a path with no "${" and no control character.' });
  }
  const warnings = start
    .filter((path) => PACKAGE_CACHE.test(path))
    .map((path) => `${path} is in a cache that may be cleared. Install it for good, and run this again.`);
  return { start, config, warnings };
});

/** A link on `PATH`, such as Homebrew's or Nix's, outlasts an upgrade. The versioned folder behind it does not. */
const lastingPath = (host: Host, name: string, file: string): string =>
  searchPath(host)
    .map((folder) => join(folder, name))
    .find((path) => !SHORT_LIVED.test(path) && realPath(path) === realPath(file)) ?? file;

const OUR_PROGRAM = /(^|[/\\])((pi-cli-)?subagent(@[\w.-]+|\.cmd|\.exe)?|cli[/\\](dist[/\\])?main\.js)$/;

/**
 * Splits a command line that runs our `verb`, and gives `undefined` for any other. Where the user has wrapped the
 * program, as in `op run -- subagent mcp`, it `isWrapped`, and how it starts is left to them.
 */
export const recognise = (
  words: ReadonlyArray<string>,
  verb: string,
  launcher?: Launcher,
):
  | { readonly start: ReadonlyArray<string>; readonly rest: ReadonlyArray<string>; readonly isWrapped: boolean }
  | undefined => {
  const at = words.findIndex(
    (word, index) => words[index + 1] === verb && (OUR_PROGRAM.test(word) || word === launcher?.start.at(-1)),
  );
  if (at < 0) return undefined;
  const isWrapped = at > 1 || (at === 1 && !/(^|[/\\])node(js)?[\d.-]*(\.exe)?$/.test(words[0] ?? ""));
  return { start: words.slice(0, at + 1), rest: words.slice(at + 1), isWrapped };
};

/** `rest` with the launcher's `--config` in place of its own. */
export const withConfig = (rest: ReadonlyArray<string>, config: ReadonlyArray<string>): ReadonlyArray<string> => {
  const isConfig = (word: string, index: number): boolean =>
    /^--config(=|$)/.test(word) || rest[index - 1] === "--config";
  return config.length === 0 ? rest : [...rest.filter((word, index) => !isConfig(word, index)), ...config];
};

/** The first of a command's programs that is no longer there, as after a Node has been uninstalled. */
export const missingProgram = (host: Host, start: ReadonlyArray<string>): string | undefined =>
  start.find((word, index) =>
    isAbsolute(word)
      ? kindOf(word) === undefined
      : index === 0 && /^[\w.-]+$/.test(word) && !findExecutable(host, word),
  );
