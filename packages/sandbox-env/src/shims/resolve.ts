import { basename, dirname, join } from "node:path";
import { collect, type Host } from "@pi-cli-subagent/core";
import { spawnGroup } from "@pi-cli-subagent/core/internal";
import { compareVersions, entriesOf, findExecutable, searchPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { plainVariables } from "../allowlist.ts";
import { type Question, recogniseShim } from "./recognise.ts";

/**
 * Finds a program as `findExecutable` does, but gives the real one behind a version manager's shim. That is the user's
 * default version, or else one further down `PATH`, or else the newest that is installed. No repository has a say.
 */
export const findBehindShim = Effect.fnUntraced(function* (
  host: Host,
  program: string,
): Effect.fn.Return<string | undefined> {
  const file = findExecutable(host, program);
  const question = file && host.platform !== "win32" ? recogniseShim(file) : undefined;
  if (!file || !question) return file;
  const name = basename(file);
  const firstReal = (paths: ReadonlyArray<string>): string | undefined =>
    paths.find((path) => /^\//.test(path) && findExecutable(host, path) && !recogniseShim(path));
  return (
    firstReal([yield* ask(host, question), ...searchPath(host).map((folder) => join(folder, name))]) ??
    firstReal(installedFolders(dirname(dirname(file))).map((folder) => join(folder, name)))
  );
});

/** The manager's answer in the home folder, or nothing. */
const ask = (host: Host, [manager, ...args]: Question): Effect.Effect<string> => {
  const file = findExecutable(host, manager);
  if (file === undefined) return Effect.succeed("");
  return spawnGroup({ file, args, cwd: host.home, env: plainVariables(host) }).pipe(
    Effect.flatMap((child) => collect(child)),
    Effect.scoped,
    Effect.timeout("30 seconds"),
    Effect.map(({ code, stdout }) => (code === 0 ? stdout.toString().trim() : "")),
    Effect.orElseSucceed(() => ""),
  );
};

/** Where the programs of each version lie in a manager's folder, the newest first. */
export const installedFolders = (top: string): ReadonlyArray<string> => {
  const inside = (folder: string): string[] => entriesOf(folder).map(({ name }) => join(folder, name));
  return [join(top, "versions"), ...inside(join(top, "installs"))]
    .flatMap(inside)
    .sort((a, b) => compareVersions(basename(b), basename(a)))
    .flatMap((version) => [join(version, "bin"), version]);
};
