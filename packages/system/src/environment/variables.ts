import { isAbsolute } from "node:path";
import { words } from "../text/format.ts";

type Variables = Readonly<Record<string, string>>;

/** The user's machine, as far as their variables describe it. */
export interface Environment {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  /** An empty variable counts as unset. */
  readonly variable: (name: string) => string | undefined;
}

const DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin";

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

/** Those of the named variables that are set. */
export const pickVariables = (source: Pick<Environment, "variable">, names: ReadonlyArray<string>): Variables =>
  Object.fromEntries(
    names.flatMap((name) => {
      const value = source.variable(name);
      return value === undefined ? [] : [[name, value]];
    }),
  );

/** A name as the platform compares it. */
export const foldName = (platform: NodeJS.Platform, name: string): string =>
  platform === "win32" ? name.toUpperCase() : name;

/** A variable that names a place. A relative one would point into whatever repository is open, and does not count. */
export const pathVariable = (host: Environment, name: string): string | undefined => {
  const value = host.variable(name);
  return value && isAbsolute(value) ? value : undefined;
};

/** Later layers win. On Windows `Path` replaces `PATH`, where a spread would keep both. */
export const mergeVariables = (
  platform: NodeJS.Platform,
  ...layers: ReadonlyArray<Variables | undefined>
): Variables => {
  const entries = layers.flatMap((layer) => Object.entries(layer ?? {}));
  return Object.fromEntries(new Map(entries.map((entry) => [foldName(platform, entry[0]), entry])).values());
};

const WINDOWS = words(`
  SystemRoot SystemDrive windir ComSpec PATHEXT OS PROCESSOR_ARCHITECTURE NUMBER_OF_PROCESSORS
  USERPROFILE USERNAME USERDOMAIN HOMEDRIVE HOMEPATH APPDATA LOCALAPPDATA
  ProgramData ProgramFiles ProgramFiles(x86) ProgramW6432 CommonProgramFiles PSModulePath
`);

/** What any program needs to start and to find others. */
export const systemVariables = (host: Environment): Variables => ({
  ...(host.platform === "win32" ? { ...pickVariables(host, WINDOWS), NoDefaultCurrentDirectoryInExePath: "1" } : {}),
  HOME: host.home,
  PATH: searchPath(host).join(host.platform === "win32" ? ";" : ":"),
});
