import { constants } from "node:fs";
import { extname, isAbsolute, join } from "node:path";
import { kindOf, mayAccess } from "../files/inspect.ts";
import { resolveUserPath } from "../files/paths.ts";
import type { Environment } from "./variables.ts";

const DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin";
const DEFAULT_PATHEXT = ".COM;.EXE;.BAT;.CMD";

/** The absolute entries of `PATH`. An empty or relative one would find programs in the repository. */
export const searchPath = (host: Environment): ReadonlyArray<string> => {
  const isWindows = host.platform === "win32";
  const entries = (host.variable("PATH") ?? "")
    .split(isWindows ? ";" : ":")
    .map((entry) => (isWindows ? entry.replace(/^"(.*)"$/, "$1") : entry))
    .filter((entry) => isAbsolute(entry));
  // An empty PATH means the current folder to a shell.
  return entries.length > 0 || isWindows ? entries : DEFAULT_PATH.split(":");
};

/** Takes a name, an absolute path, or a path from `~`. */
export const findExecutable = (host: Environment, program: string): string | undefined => {
  const isPath = /[/\\]/.test(program);
  if (isPath && !isAbsolute(program) && !/^~[/\\]/.test(program)) return undefined;
  const places = isPath
    ? [resolveUserPath(host.home, host.home, program)]
    : searchPath(host).map((folder) => join(folder, program));
  const endings = endingsFor(host, program);
  return places.flatMap((place) => endings.map((ending) => place + ending)).find(isExecutable);
};

/** npm puts a shell script without an ending beside each `.cmd` shim, and Windows cannot run that one. */
const endingsFor = (host: Environment, program: string): ReadonlyArray<string> => {
  if (host.platform !== "win32") return [""];
  const endings = (host.variable("PATHEXT") ?? DEFAULT_PATHEXT).toLowerCase().split(";").filter(Boolean);
  return endings.includes(extname(program).toLowerCase()) ? [""] : endings;
};

const isExecutable = (path: string): boolean => kindOf(path) === "file" && mayAccess(path, constants.X_OK);
