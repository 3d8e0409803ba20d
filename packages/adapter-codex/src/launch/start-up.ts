import { join, relative } from "node:path";
import type { RunError, RunHost, Variables } from "@pi-cli-subagent/core";
import { noProxyVariables, shellWord } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

/** Commands must not write it: a bash script that starts the sandbox would read it too. */
export const startUpFolder = ({ tmpDir }: RunHost): string => join(tmpDir, ".start-up");

const PROXIES = ["HTTP", "HTTPS", "ALL", "FTP", "WS", "WSS", "PIP", "NPM_CONFIG"]
  .concat(["YARN", "NPM_CONFIG", "BUNDLE", "DOCKER"].flatMap((tool) => [`${tool}_HTTP`, `${tool}_HTTPS`]))
  .flatMap((name) => [`${name}_PROXY`, `${name.toLowerCase()}_proxy`]);

/**
 * Codex points every command at its proxy, and kills one that asks it for a host, dropping its output. A test run
 * would be lost to a check for updates. So bash and zsh get a start-up file that removes those variables, and such a
 * request just fails, as on a machine that is offline. With `hosts` to reach, they have to stay.
 * Gives the variables that name the file.
 */
export const writeStartUp = Effect.fnUntraced(function* (
  host: RunHost,
  hosts: ReadonlyArray<string>,
): Effect.fn.Return<Variables, RunError> {
  const folder = startUpFolder(host);
  const file = join(folder, ".zshenv");
  // bash expands this variable as if it stood in double quotes.
  const ours = Object.entries({ BASH_ENV: file.replace(/[$`\\]/g, "\\$&"), ZDOTDIR: folder }).filter(
    ([name]) => !(name in host.commandEnv),
  );
  const proxies = hosts.length > 0 ? [] : [...PROXIES, "NODE_USE_ENV_PROXY", "ELECTRON_GET_USE_PROXY"];
  const lines = [
    `unset ${[...proxies, ...ours.map(([name]) => name)].join(" ")}`,
    ...Object.entries(noProxyVariables(hosts)).map(([name, value]) => `export ${name}=${shellWord(value)}`),
  ];
  yield* host.writeFile(relative(host.privateDir, file), `${lines.join("\n")}\n`);
  return Object.fromEntries(ours);
});
