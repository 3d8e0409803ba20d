import { basename, join, relative } from "node:path";
import type { HiddenPath, Host, Policy, Warning } from "@pi-cli-subagent/core";
import { mainTreeOf, type Repository } from "@pi-cli-subagent/git";
import {
  attempt,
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
import { envFilesAbove, envGlobs, findEnvFiles } from "./env-files.ts";
import { knownSecrets, startUpSecrets } from "./known-secrets.ts";
import { mavenSettingsWithoutSecrets } from "./maven-settings.ts";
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
): Effect.fn.Return<Pick<Policy, "hidden" | "hiddenGlobs" | "warnings">> {
  const { mode, cwd, root, addDirs, repository, origin } = runTrees;
  const others = [origin, repository && mainTreeOf(repository)].flatMap((tree) => tree ?? []);
  const trees = [cwd, root, ...addDirs, ...others];
  const env = yield* findEnvFiles(trees);
  const envFiles = [...env.files, ...envFilesAbove([root, host.home, ...others])];
  const denied = denyRead.map((typed) => ({
    typed,
    paths: realPaths(counterparts(resolveUserPath(host.home, cwd, typed), origin ? [root, origin] : [])),
  }));
  const known = realPaths(knownSecrets(host));
  const wanted = [
    ...known,
    ...known.flatMap((path) => (kindOf(path) === "directory" ? linkedFiles(path) : [])),
    ...realPaths(ownSecrets(host)),
    ...denied.flatMap(({ paths }) => paths),
  ];

  const links = envFiles.flatMap((path) => realPaths([path]).map((real) => ({ path, real })));
  const asked = new Set([...wanted, ...links.flatMap(({ path, real }) => [path, real])]);
  // What a repository of dotfiles tracks is still secret from a run in another.
  const inTrees = [...asked].filter((path) => trees.some((tree) => isWithin(tree, path)));
  const trackedSet = yield* trackedFiles(host, repository, inTrees);
  // A submodule can be hidden whole: git takes an empty folder for one that was never fetched.
  const tracked = [...trackedSet].filter((path) => !(wanted.includes(path) && kindOf(path) === "directory"));
  const secretEnv = links
    // A committed link must not choose what is masked, unless it leads to a file of the same kind.
    .filter(({ path, real }) => !trackedSet.has(path) || basename(real).includes(".env"))
    .map(({ real }) => real)
    .filter((real) => !trackedSet.has(real) && kindOf(real) === "file");
  // A folder that holds the run's own is left whole, for the caller to refuse.
  const parts = wanted.flatMap((path) => (isWithin(path, cwd) ? [path] : untrackedParts(path, tracked)));
  // A dotfile manager's link has the name that tells the format.
  const startUp = new Map(startUpSecrets(host).flatMap((name) => realPaths([name]).map((real) => [real, name])));
  const keptDenied = [...trees, ...denied.flatMap(({ paths }) => paths)];
  const hidden = outermost([...parts, ...secretEnv]).flatMap((path): HiddenPath[] => {
    const kind = kindOf(path);
    const name = startUp.get(path) ?? path;
    const isReadOnStartUp = startUp.has(path) && !keptDenied.some((one) => isWithin(one, path) || isWithin(path, one));
    const isMavenSettings = isReadOnStartUp && basename(name) === "settings.xml";
    const content = kind === "file" && (isMavenSettings ? mavenSettingsWithoutSecrets(path) : blankContent(name));
    return kind ? [{ path, kind, ...(content && { content }), ...(isReadOnStartUp && { isReadOnStartUp }) }] : [];
  });
  const readable = tracked
    .filter((path) => isWithin(root, path))
    .flatMap((path) => relative(root, path).split(/[/\\]/));
  return {
    hidden,
    hiddenGlobs: envGlobs(mode, [...readable, ...env.folderNames]),
    warnings: [...env.warnings, ...denied.flatMap(({ typed, paths }) => denialWarnings(typed, paths, tracked))],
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
