import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Host, RunError } from "@pi-cli-subagent/core";
import { realPath, resolveUserPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { GitProblem } from "./error.ts";
import { LIST_SETTINGS, parseSettings, type Setting, splitNul, submodulesIn } from "./output.ts";
import { type GitOptions, type Overrides, runGit } from "./spawn.ts";

const LFS: Readonly<Record<string, string>> = {
  "filter.lfs.clean": "git-lfs clean -- %f",
  "filter.lfs.smudge": "git-lfs smudge -- %f",
  "filter.lfs.process": "git-lfs filter-process",
};

/**
 * Each key that names a command, and a harmless value for it. The user's own drivers go too, LFS apart:
 * the repository's attributes choose when they run, and one like `python -m tool` loads code from the tree.
 */
const HARMLESS: ReadonlyArray<readonly [RegExp, string]> = [
  [/^filter\.(?!lfs\.\w+$).*\.(clean|smudge|process)$/s, ""],
  [/^filter\.(?!lfs\.\w+$).*\.required$/s, "false"],
  [/^diff\..*\.textconv$/s, "cat"],
  [/^diff\.(external|.*\.command)$/s, "false"],
  [/^merge\..*\.driver$/s, "git merge-file %A %O %B"],
  [/^gpg\.(.*\.)?(program|defaultkeycommand)$/s, "false"],
  [/^(hook\..*\.command|core\.alternaterefscommand|trailer\..*\.(cmd|command))$/s, "true"],
  [/^credential\..*\.helper$/s, ""],
  [/^lfs\.(extension\..*\.(clean|smudge)|customtransfer\..*\.path)$/is, "false"],
];

/** A setting that we pass and read back, to see that this git takes overrides from its variables. */
const PROBE = ["subagent.overrides", "work"] as const;

/** The settings that switch off every configured command in a repository and, if asked, in its submodules. */
export const commandOverrides = Effect.fnUntraced(function* (
  host: Host,
  globalArgs: ReadonlyArray<string>,
  { cwd, env }: GitOptions,
  withSubmodules: boolean,
): Effect.fn.Return<Overrides, GitProblem> {
  const entries = yield* readSettings(host, globalArgs, { cwd, env }, withSubmodules, new Set());
  const overrides = new Map<string, string>();
  for (const { scope, key } of entries) {
    const value = (isUsersOwn(scope) ? undefined : LFS[key]) ?? HARMLESS.find(([pattern]) => pattern.test(key))?.[1];
    if (value === undefined) continue;
    if (key.includes("\ufffd")) return yield* unsafe(`the name of ${key} is not UTF-8`, "Remove that setting.");
    overrides.set(key, value);
  }
  return [...overrides];
});

const unsafe = (why: string, hint: string): RunError =>
  new RunError({ kind: "guard-unavailable", message: `git cannot be run safely here: ${why}.`, hint });

/** `status`, `diff` and `add` start git again inside each submodule, under that one's configuration. */
const readSettings = Effect.fnUntraced(function* (
  host: Host,
  globalArgs: ReadonlyArray<string>,
  options: GitOptions,
  withSubmodules: boolean,
  seen: Set<string>,
): Effect.fn.Return<ReadonlyArray<Setting>, GitProblem> {
  const ask = (...args: string[]): Effect.Effect<string, GitProblem> =>
    runGit(host, [...globalArgs, ...args], { ...options, maxBytes: 2 ** 28 }, [PROBE]).pipe(
      Effect.map(({ stdout }) => stdout.toString()),
    );
  const [listing, index] = yield* Effect.all(
    [
      runGit(host, [...globalArgs, ...LIST_SETTINGS, "--includes"], options, [PROBE]),
      withSubmodules
        ? ask("--no-literal-pathspecs", "ls-files", "-z", "--stage", "--full-name", ":/")
        : Effect.succeed(""),
    ],
    { concurrency: 2 },
  );
  const entries = parseSettings(listing.stdout);
  if (!entries.some(({ key }) => key === PROBE[0])) {
    const why = listing.stderr.trim().split("\n")[0] || "it ignores GIT_CONFIG_COUNT";
    return yield* unsafe(why, "It takes git 2.31 or later, and a configuration that git can read.");
  }
  const links = submodulesIn(splitNul(index));
  if (links.length === 0 && !entries.some(isConditional)) return entries;
  if (links.some((link) => link.includes("\ufffd"))) {
    return yield* unsafe("the path of a submodule is not UTF-8", "Rename that submodule.");
  }

  const top = (yield* ask("rev-parse", "--show-toplevel")).replace(/\n$/, "") || options.cwd;
  const inner = links.map((link) => join(top, link)).filter((path) => existsSync(join(path, ".git")));
  // With the git folder named, as git itself does, so that one with another owner is read too.
  const more = yield* Effect.all(
    [
      conditionalIncludes(host, top, entries, seen),
      ...inner
        .filter((path) => isFirstVisit(seen, path))
        .map((cwd) => readSettings(host, ["--git-dir=.git"], { cwd }, true, seen)),
    ],
    { concurrency: 4 },
  );
  return [...entries, ...more.flat()];
});

const isFirstVisit = (seen: Set<string>, path: string): boolean => {
  const real = realPath(path);
  return real !== undefined && !seen.has(real) && Boolean(seen.add(real));
};

const isUsersOwn = (scope: string): boolean => scope === "global" || scope === "system";

const isConditional = ({ scope, key }: Setting): boolean => !isUsersOwn(scope) && /^includeif\..*\.path$/s.test(key);

/** Reads `includeIf` files whatever their condition. One that is false here can be true in a worktree that the command makes. */
const conditionalIncludes = Effect.fnUntraced(function* (
  host: Host,
  top: string,
  entries: ReadonlyArray<Setting>,
  seen: Set<string>,
): Effect.fn.Return<ReadonlyArray<Setting>, GitProblem> {
  const found: Setting[] = [];
  for (const { origin, value } of entries.filter(isConditional)) {
    const file = resolveUserPath(host.home, dirname(resolve(top, origin.replace(/^file:/, ""))), value);
    if (!isFirstVisit(seen, file)) continue;
    const { stdout } = yield* runGit(host, [...LIST_SETTINGS, "--includes", "--file", file], { cwd: top });
    const inside = parseSettings(stdout);
    found.push(...inside, ...(yield* conditionalIncludes(host, top, inside, seen)));
  }
  return found;
});
