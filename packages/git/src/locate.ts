import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InvalidRequest, Sandbox, type Variables } from "@pi-cli-subagent/core";
import { futureRealPath, isWithin, pickVariables, realPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Git, GitSteps } from "./error.ts";
import { LIST_SETTINGS, parseSettings } from "./output.ts";
import { findRepository } from "./repository.ts";
import { runGit, settingVariables } from "./spawn.ts";

/** The repository that the caller's own git would use in a folder. */
export interface GitLocation {
  /** The top of the working tree. For a bare repository, its git folder. */
  readonly root: string;
  /** Gives git in `root` the caller's index, objects and settings. */
  readonly env: Variables;
  /** Whether git finds it from `root` without variables, as an agent's git must. */
  readonly isDiscoverable: boolean;
  readonly warnings: ReadonlyArray<string>;
}

/** Each is a path, or a list of them, from the top of the working tree. */
const STORAGE_VARIABLES = [
  "GIT_COMMON_DIR",
  "GIT_OBJECT_DIRECTORY",
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_SHALLOW_FILE",
  "GIT_GRAFT_FILE",
];

/**
 * `GIT_DIR` and `GIT_WORK_TREE` as absolute paths, or nothing when neither is set. Their meaning depends on this
 * process's folder, so a process in another folder needs them in this form.
 */
export const absoluteGitVariables: Git<Variables> = Effect.gen(function* () {
  const { host } = yield* Sandbox;
  const env = pickVariables(host, ["GIT_DIR", "GIT_WORK_TREE"]);
  if (Object.keys(env).length === 0) return env;
  const cwd = process.cwd();
  const { stdout } = yield* runGit(host, ["rev-parse", "--absolute-git-dir", "--show-toplevel"], { cwd, env });
  const [gitDir, top] = stdout.toString().split("\n");
  const GIT_DIR = gitDir || resolve(cwd, env.GIT_DIR ?? ".git");
  return { GIT_DIR, GIT_WORK_TREE: top || GIT_DIR };
});

/**
 * Git tells its hooks what to look at through variables. They describe one repository, so they count only when `cwd`
 * is not in another: a hook may review a submodule, and a server that a hook started may be asked about any project.
 */
export const locateRepository = Effect.fnUntraced(function* (cwd: string): GitSteps<GitLocation, InvalidRequest> {
  const { host } = yield* Sandbox;
  const found = findRepository(cwd);
  const named = yield* absoluteGitVariables;
  const plain = { root: found?.root ?? cwd, env: yield* settingsFromVariables, isDiscoverable: true, warnings: [] };
  const ignoring = (name: string): GitLocation => ({
    ...plain,
    warnings: [`${name} names ${host.variable(name)}, which is not part of this repository, so it was ignored.`],
  });

  let location: GitLocation = plain;
  let gitDir = found?.gitDirs[0];
  if (named.GIT_DIR !== undefined && named.GIT_WORK_TREE !== undefined) {
    const [namedDir, tree] = [futureRealPath(named.GIT_DIR), futureRealPath(named.GIT_WORK_TREE)];
    if (!found || namedDir !== gitDir || !isWithin(found.root, tree)) {
      const isInside = isWithin(tree, cwd) && (!found || isWithin(found.root, tree));
      if (found && namedDir !== gitDir && !(isInside && isGitDir(namedDir))) {
        return ignoring(host.variable("GIT_DIR") ? "GIT_DIR" : "GIT_WORK_TREE");
      }
      gitDir = namedDir;
      const root = realPath(tree) ?? cwd;
      location = { ...plain, root, env: { ...plain.env, ...named }, isDiscoverable: false };
    }
  }

  const env = { ...location.env, ...pickVariables(host, STORAGE_VARIABLES) };
  const typed = host.variable("GIT_INDEX_FILE");
  if (typed === undefined || gitDir === undefined) return { ...location, env };
  const index = futureRealPath(resolve(location.root, typed));
  // A hook in an ordinary repository gets ".git/index", which means the default index in any other too.
  if (index === join(gitDir, "index") || typed === ".git/index") return { ...location, env };
  if (location.isDiscoverable && dirname(index) !== gitDir && isGitDir(dirname(index))) {
    return ignoring("GIT_INDEX_FILE");
  }
  if (existsSync(index)) return { ...location, env: { ...env, GIT_INDEX_FILE: index } };
  // Git would take a missing index for an empty one, in which every file is deleted.
  if (dirname(index) === gitDir && index.endsWith(".lock")) {
    const warning = "GIT_INDEX_FILE names the index of a commit that has ended, so the usual index was read.";
    return { ...location, env, warnings: [warning] };
  }
  return yield* new InvalidRequest({
    message: `GIT_INDEX_FILE names ${index}, which does not exist.`,
    hint: "Correct the variable, or unset it.",
  });
});

const isGitDir = (folder: string): boolean => existsSync(join(folder, "HEAD"));

/** What `git -c` and `GIT_CONFIG_COUNT` set, all in the second form, because the first would outrank `commandOverrides`. */
const settingsFromVariables: Git<Variables, InvalidRequest> = Effect.gen(function* () {
  const { host } = yield* Sandbox;
  const given = pickVariables(host, ["GIT_CONFIG_PARAMETERS"]);
  const count = Math.min(Number(host.variable("GIT_CONFIG_COUNT")) || 0, 1000);
  const numbered = Array.from({ length: count }, (_, at): [string, string] => [
    host.variable(`GIT_CONFIG_KEY_${at}`) ?? "",
    host.variable(`GIT_CONFIG_VALUE_${at}`) ?? "",
  ]);
  if (count === 0 && given.GIT_CONFIG_PARAMETERS === undefined) return {};
  const args = [...LIST_SETTINGS, "--no-includes"];
  const { code, stdout, stderr } = yield* runGit(host, args, { cwd: resolve("/"), env: given }, numbered);
  if (code !== 0) {
    return yield* new InvalidRequest({
      message: `git cannot read the settings in its variables: ${stderr.trim()}`,
      hint: "Correct or unset GIT_CONFIG_COUNT and GIT_CONFIG_PARAMETERS.",
    });
  }
  const entries = parseSettings(stdout).filter(({ scope }) => scope === "command");
  return settingVariables(entries.map(({ key, value }) => [key, value]));
});
