import { constants } from "node:fs";
import { extname, isAbsolute, join } from "node:path";
import { kindOf, mayAccess } from "../files/inspect.ts";
import { resolveUserPath } from "../files/paths.ts";
import { type Environment, searchPath } from "./variables.ts";

const DEFAULT_PATHEXT = ".COM;.EXE;.BAT;.CMD";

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
