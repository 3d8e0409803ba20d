import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { type FileError, pathVariable } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { inTrialFolder, writeFiles } from "./folders.ts";

/** Each with the variable that moves it. */
const IN_HOME: ReadonlyArray<readonly [name: string, variable?: string]> = [
  [".asdf", "ASDF_DATA_DIR"],
  [".tool-versions"],
  [".nodenv", "NODENV_ROOT"],
  [".nvm", "NVM_DIR"],
  [".proto", "PROTO_HOME"],
  [".prototools"],
  [".pyenv", "PYENV_ROOT"],
  [".volta", "VOLTA_HOME"],
];
const MISE_CONFIG = "mise/config.toml";

/** A version manager's shim finds the real program through `HOME`, so the throw-away home must lead there too. */
export const linkVersionManagers = Effect.fnUntraced(function* (
  host: Host,
  home: string,
): Effect.fn.Return<void, FileError> {
  const data = host.variable("XDG_DATA_HOME") ?? join(host.home, ".local/share");
  const links = [
    ...IN_HOME.map(
      ([name, variable = ""]) => [pathVariable(host, variable) ?? join(host.home, name), join(home, name)] as const,
    ),
    [pathVariable(host, "MISE_DATA_DIR") ?? join(data, "mise"), join(home, ".local/share/mise")] as const,
  ];
  yield* inTrialFolder(() => {
    for (const [real, link] of links.filter(([from, to]) => existsSync(from) && !existsSync(to))) {
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(real, link, "junction");
    }
  });
  // mise's settings can set variables too, a login among them, so only its choice of versions is taken.
  const config = yield* host.readFile(
    join(host.variable("XDG_CONFIG_HOME") ?? join(host.home, ".config"), MISE_CONFIG),
  );
  const tools = config?.split(/^(?=\[)/m).filter((table) => /^\[tools[\].]/.test(table)) ?? [];
  if (tools.length > 0) yield* writeFiles(join(home, ".config"), { [MISE_CONFIG]: tools.join("") });
});
