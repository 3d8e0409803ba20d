import { basename, join, relative } from "node:path";
import type { Adapter, Host, Variables } from "@pi-cli-subagent/core";
import { pathFrom, pickVariables } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

// A scripted run gets the user's programs, and nothing of their login.

/** What programs need in order to start. None of it names an account or a folder of settings. */
const SYSTEM = [
  ...["PATH", "LANG", "LC_ALL", "TERM", "SHELL", "USER", "LOGNAME", "TMPDIR", "LOCALE_ARCHIVE"],
  ...["PATHEXT", "SystemRoot", "SystemDrive", "windir", "ComSpec", "ProgramFiles", "USERNAME", "TEMP", "TMP"],
  // A trial must meet the fence that a run would.
  "SUBAGENT_FENCE",
];

export const startUpVariables = (host: Host): Variables => pickVariables(host, SYSTEM);

export const isInside = (folder: string, path: string): boolean => pathFrom(folder, path) !== undefined;

/** An on-off switch can hold no secret, but one with `USE_` in its name chooses a provider. */
const isHarmless = ([name, value]: readonly [string, string]): boolean =>
  /^(0|1|true|false)$/i.test(value) && !/(^|_)USE_/i.test(name);

/** The adapter, without what a preset tells it about the user: variables, folders and login files. */
export const withoutUserLogin = (adapter: Adapter, realHome: string, home: string, scripted: Variables): Adapter => {
  const moved = (path: string): string =>
    isInside(home, path) ? path : join(home, isInside(realHome, path) ? relative(realHome, path) : basename(path));
  return {
    ...adapter,
    env: Object.fromEntries(
      Object.entries(adapter.env ?? {}).filter((entry) => isHarmless(entry) && !(entry[0] in scripted)),
    ),
    stateDirs: adapter.stateDirs?.map(moved),
    login: (host, choice) =>
      adapter
        .login(
          {
            ...host,
            readFile: (path) => (isInside(home, path) ? host.readFile(path) : Effect.undefined),
            listDir: (path) => (isInside(home, path) ? host.listDir(path) : Effect.succeed([])),
          },
          choice,
        )
        .pipe(
          Effect.map((login) => ({ ...login, files: login.files?.map(moved), stateDirs: login.stateDirs?.map(moved) })),
        ),
  };
};
