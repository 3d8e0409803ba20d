import { join, resolve } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { isWithin } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

/** Where the tools that a helper may call keep their secrets, from the home folder. The fence masks them all. */
const STORES: ReadonlyArray<readonly [tool: RegExp, paths: ReadonlyArray<string>]> = [
  [/\b(pass|gopass|gpg2?)\b/, [".gnupg", ".password-store"]],
  [/\bsops\b/, [".gnupg", ".config/sops/age"]],
  [/\bop\b/, [".config/op"]],
  [/\bvault\b/, [".vault-token"]],
  [/\bgh\b/, [".config/gh/hosts.yml"]],
  [/\baws\b/, [".aws"]],
  [/\bgcloud\b/, [".config/gcloud"]],
  [/\baz\b/, [".azure"]],
];

const SHELL_WORD = /(?:"[^"]*"|'[^']*'|\\.|[^\s"'\\<>|;&()])+/g;
const QUOTING = /"([^"]*)"|'([^']*)'|\\(.)/g;

/** Each word of a command line, unquoted, with its position. A quoted word may be a command line too, as for `sh -c`. */
const wordsOf = (command: string): ReadonlyArray<readonly [index: number, word: string]> =>
  (command.match(SHELL_WORD) ?? []).flatMap((quoted, index) => {
    const word = quoted.replace(QUOTING, "$1$2$3");
    const inner = word === quoted ? [] : wordsOf(word).map(([at, part]) => [index + at, part] as const);
    return [[index, word] as const, ...inner];
  });

/**
 * The files that a helper needs and commands must not see: the user's files that it names,
 * and the store of each tool that it, or a script that it names, mentions.
 */
export const helperFiles = Effect.fnUntraced(function* (
  host: Host,
  configDir: string,
  command: string,
): Effect.fn.Return<ReadonlyArray<string>> {
  const files: string[] = [];
  let code = command;
  for (const [index, word] of wordsOf(command)) {
    const path = resolve(
      configDir,
      word.replace(/^(~|\$HOME|\$\{HOME\})(?=\/)/, () => host.home),
    );
    const isOwn = isWithin(configDir, path);
    const text = isOwn || isWithin(host.home, path) ? yield* host.readFile(path) : undefined;
    if (text === undefined) continue;
    if (text.startsWith("#!")) code += `\n${text}`;
    // The program itself may be one that commands use too, such as a version manager's `node`.
    if (index > 0 || isOwn) files.push(path);
  }
  const stores = STORES.flatMap(([tool, paths]) => (tool.test(code) ? paths : []));
  return [...new Set([...files, ...stores.map((path) => join(host.home, path))])];
});
