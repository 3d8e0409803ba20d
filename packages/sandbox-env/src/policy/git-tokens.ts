import { dirname, join } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { pathVariable, realPath, realPaths, resolveUserPath, textOf } from "@pi-cli-subagent/system";

export const userGitConfigs = (host: Host): ReadonlyArray<string> => [
  join(host.home, ".gitconfig"),
  join(pathVariable(host, "XDG_CONFIG_HOME") ?? join(host.home, ".config"), "git/config"),
];

/** Without the login of an `https://` address, and without settings that hold one. */
export const withoutTokens = (config: string): string =>
  config
    .replace(/(https?:\/\/)[^\s/"]*@/gi, "$1")
    .replace(/^[ \t]*(extraheader|\w*token|\w*password|smtppass)[ \t]*=(.*\\\r?\n)*.*$/gim, "");

/**
 * Git's configuration files that hold a token, as a CI checkout leaves one, and their text without it.
 * Git needs the rest of such a file, so it cannot be hidden whole.
 */
export const configsWithTokens = (
  home: string,
  configs: ReadonlyArray<string>,
): ReadonlyArray<{ readonly path: string; readonly content: string }> => {
  const found = [];
  const queue = new Set(realPaths(configs));
  for (const path of queue) {
    const text = textOf(path) ?? "";
    if (!/^\s*\[/m.test(text)) continue;
    const content = withoutTokens(text);
    if (content !== text) found.push({ path, content: `${content}\n` });
    for (const [, included = ""] of text.matchAll(/^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]+)/gim)) {
      const real = realPath(resolveUserPath(home, dirname(path), included.trim()));
      if (real) queue.add(real);
    }
  }
  return found;
};
