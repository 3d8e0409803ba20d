import { basename, join, relative } from "node:path";
import type { HiddenPath, Host, Policy, Warning } from "@pi-cli-subagent/core";
import { mainTreeOf, type Repository } from "@pi-cli-subagent/git";
import {
  attempt,
  futureRealPath,
  isWithin,
  kindOf,
  linkedFiles,
  makeFolders,
  outermost,
  realPaths,
  resolveUserPath,
} from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { privateParent } from "../enclosure/folders.ts";
import { productDirs, usualDirs } from "../product-dirs.ts";
import { blankContent } from "./blank-content.ts";
import { envFilesAbove, envGlobs, findFiles } from "./find-files.ts";
import { shellFiles, toolLogins } from "./home-secrets.ts";
import { knownSecrets, startUpSecrets } from "./known-secrets.ts";
import { mavenSettingsWithoutSecrets } from "./maven-settings.ts";
import { otherProjectsEnvFiles } from "./other-projects.ts";
import { conversations, withOwners } from "./owned.ts";
import { projectSecrets, withRealPaths } from "./project-secrets.ts";
import { trackedFiles, untrackedParts } from "./tracked.ts";

interface RunTrees extends Pick<Policy, "mode" | "cwd" | "root" | "addDirs"> {
  readonly repository: Repository | undefined;
  /** The user's tree, when `root` is a worktree or a snapshot of it. */
  readonly origin: string | undefined;
}

export const findHidden = Effect.fnUntraced(function* (
  host: Host,
  runTrees: RunTrees,
  denyRead: ReadonlyArray<string>,
  allowRead: ReadonlyArray<string>,
): Effect.fn.Return<Pick<Policy, "hidden" | "hiddenGlobs" | "warnings">> {
  const { mode, cwd, root, addDirs, repository, origin } = runTrees;
  const others = [origin, repository && mainTreeOf(repository)].flatMap((tree) => tree ?? []);
  const trees = [cwd, root, ...addDirs, ...others];
  const found = yield* findFiles(trees);
  const home = futureRealPath(host.home);
  const candidates = withRealPaths([...found.files, ...found.others, ...envFilesAbove([root, home, ...others])]);
  const copies = origin ? [root, origin] : [];
  const denied = denyRead.map((typed) => ({
    typed,
    paths: realPaths(counterparts(resolveUserPath(host.home, cwd, typed), copies)),
  }));
  const known = realPaths([...knownSecrets(host), ...shellFiles(host)]);
  const wanted = [
    ...known,
    ...known.flatMap((path) => (kindOf(path) === "directory" ? linkedFiles(path) : [])),
    ...realPaths(ownSecrets(host)),
    ...denied.flatMap(({ paths }) => paths),
  ];

  const owned = [...conversations(host, allowRead), ...toolLogins(host)];
  const asked = new Set([...wanted, ...owned, ...candidates.flatMap(({ path, real }) => [path, real])]);
  // What a repository of dotfiles tracks is still secret from a run in another.
  const isInTrees = (path: string): boolean => trees.some((tree) => isWithin(tree, path));
  const trackedSet = yield* trackedFiles(host, repository, [...asked].filter(isInTrees));
  // A submodule can be hidden whole: git takes an empty folder for one that was never fetched.
  const tracked = [...trackedSet].filter((path) => !(wanted.includes(path) && kindOf(path) === "directory"));
  const own = yield* projectSecrets(host, candidates, trackedSet);
  const elsewhere = otherProjectsEnvFiles(host, home, origin ?? root, trees);
  const allowed = allowRead.flatMap((path) => counterparts(path, copies));
  const ofProjects = [...own.keys(), ...elsewhere].filter((path) => !allowed.includes(path));
  // A folder that holds the run's own is left whole, for the caller to refuse.
  const parts = wanted.flatMap((path) => (isWithin(path, cwd) ? [path] : untrackedParts(path, tracked)));
  // A dotfile manager's link has the name that tells the format.
  const startUp = new Map(startUpSecrets(host).flatMap((name) => realPaths([name]).map((real) => [real, name])));
  const keptDenied = [...trees, ...denied.flatMap(({ paths }) => paths)];
  const describe = (path: string): HiddenPath[] => {
    const kind = kindOf(path);
    const settings = parts.includes(path) ? undefined : own.get(path);
    if (kind && settings) return [{ path, kind, content: settings, isReadOnStartUp: true }];
    const name = startUp.get(path) ?? path;
    const isReadOnStartUp = startUp.has(path) && !keptDenied.some((one) => isWithin(one, path) || isWithin(path, one));
    const isMavenSettings = isReadOnStartUp && basename(name) === "settings.xml";
    const content = kind === "file" && (isMavenSettings ? mavenSettingsWithoutSecrets(path) : blankContent(name));
    return kind ? [{ path, kind, ...(content && { content }), ...(isReadOnStartUp && { isReadOnStartUp }) }] : [];
  };
  const fromAll = outermost([...parts, ...ofProjects]).flatMap(describe);

  // An agent's folder may also hold the worktree that its user works in.
  const needed = [home, ...trees, ...(repository?.gitDirs ?? []), ...tracked];
  const fromOthers = owned.filter((path) => !needed.some((one) => isWithin(path, one)));
  const hidden = withOwners(fromAll, outermost(fromOthers).flatMap(describe));
  const readable = [...tracked, ...allowed]
    .filter((path) => isWithin(root, path))
    .flatMap((path) => relative(root, path).split(/[/\\]/));
  return {
    hidden,
    hiddenGlobs: envGlobs(mode, [...readable, ...found.folderNames]),
    warnings: [...found.warnings, ...denied.flatMap(({ typed, paths }) => denialWarnings(typed, paths, tracked))],
  };
});

/** With a worktree or a snapshot, a path of the project exists twice. */
const counterparts = (path: string, trees: ReadonlyArray<string>): ReadonlyArray<string> => {
  const from = trees.find((tree) => isWithin(tree, path));
  return from ? trees.map((tree) => join(tree, relative(from, path))) : [path];
};

/** Only what exists can be masked, and another run may start later, so the folders of records are made now. */
const ownSecrets = (host: Host): ReadonlyArray<string> => {
  const dirs = productDirs(host);
  for (const name of ["runs", "jobs", "dismissals"]) attempt(() => makeFolders(join(dirs.state, name)));
  const places = [dirs, usualDirs(host)].flatMap(({ config, state }) => [
    join(config, "config.json"),
    ...["runs", "jobs", "dismissals", "private"].map((name) => join(state, name)),
  ]);
  const inUse = privateParent(host);
  return inUse ? [inUse, ...places] : places;
};

const denialWarnings = (
  typed: string,
  paths: ReadonlyArray<string>,
  tracked: ReadonlyArray<string>,
): ReadonlyArray<Warning> => {
  const warning = (message: string): ReadonlyArray<Warning> => [{ kind: "deny-read", message }];
  if (paths.length === 0)
    return warning(`${typed} does not exist, so nothing is hidden for it. Globs are not expanded.`);
  const file = tracked.find((file) => paths.some((path) => isWithin(path, file)));
  if (file === undefined) return [];
  const subject = paths.includes(file)
    ? `${typed} stays readable: git tracks it`
    : `The tracked files in ${typed} stay readable`;
  return warning(`${subject}, and \`git show\` would reveal a tracked file anyway.`);
};
