import { dirname, join } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { pathVariable, realPath, resolveUserPath, textOf } from "@pi-cli-subagent/system";

export const userGitConfigs = (host: Host): ReadonlyArray<string> => [
  join(host.home, ".gitconfig"),
  join(pathVariable(host, "XDG_CONFIG_HOME") ?? join(host.home, ".config"), "git/config"),
];

/** A setting, also in a comment or after its section's name, with the lines that continue it. */
const SETTING = /^([ \t#;]*(?:\[.*?\][ \t]*)?)([\w-]+)[ \t]*=((?:.*\\\r?\n)*.*)$/gm;
const SECRET_NAME = /^extraheader$|(token|pass(word|wd|phrase)?|secret|(api|access|private)-?key)$|^pat$/i;
/** A helper or an alias that spells out a login, or a token that is known by its start. */
const SECRET_VALUE =
  /(password|token|secret|api_?key)=[^\s$]|\bbearer [^\s$]|\b(gh[pousr]_|github_pat_|glpat-|sk-)[\w-]{16}/i;

/** Without the login of an `https://` address, and without settings that hold one. */
export const withoutTokens = (config: string): string =>
  config
    .replace(/(https?:\/\/)[^\s/"]*@/gi, "$1")
    .replace(SETTING, (line, before: string, name: string, value: string) =>
      SECRET_NAME.test(name) || SECRET_VALUE.test(value) ? before : line,
    );

/** The text of each of these configuration files, and of those that they include, by the path that names it. */
export const withIncluded = (home: string, configs: ReadonlyArray<string>): ReadonlyMap<string, string> => {
  const texts = new Map<string, string>();
  const queue = new Set(configs);
  const seen = new Set<string>();
  for (const path of queue) {
    const real = realPath(path);
    const text = (real && textOf(real)) ?? "";
    if (real === undefined || seen.has(real) || !/^\s*\[/m.test(text)) continue;
    seen.add(real);
    texts.set(path, text);
    for (const [, included = ""] of text.matchAll(/^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]+)/gim)) {
      for (const from of [path, real]) queue.add(resolveUserPath(home, dirname(from), included.trim()));
    }
  }
  return texts;
};

/**
 * Git's configuration files that hold a token, as a CI checkout leaves one, and their text without it.
 * Git needs the rest of such a file, so it cannot be hidden whole.
 */
export const configsWithTokens = (
  home: string,
  configs: ReadonlyArray<string>,
): ReadonlyArray<{ readonly path: string; readonly content: string }> =>
  [...withIncluded(home, configs)].flatMap(([path, text]) => {
    const content = withoutTokens(text);
    return content === text ? [] : [{ path, content: `${content}\n` }];
  });
