import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { findRepository, hasParentIn, type RawPath, runGit, splitNul, toRaw } from "@pi-cli-subagent/git";
import { realPath, textOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { listTracked } from "../policy/tracked.ts";

/** No tool needs these, and they lie beside most source files. A folder that holds a layer cannot be renamed. */
const NEEDLESS = /(^|\/)(__pycache__|\.DS_Store)$/;

/** Where a build tool writes, by the file that marks its project. An empty folder of this name changes nothing. */
const OUTPUTS: Readonly<Record<string, ReadonlyArray<string>>> = {
  "Cargo.toml": ["target"],
  "pom.xml": ["target"],
  "build.sbt": ["target"],
  "build.gradle": ["build", ".gradle"],
  "build.gradle.kts": ["build", ".gradle"],
  "pyproject.toml": [".pytest_cache"],
  "pytest.ini": [".pytest_cache"],
  "setup.cfg": [".pytest_cache"],
  "mix.exs": ["_build"],
  "dune-project": ["_build"],
  "Package.swift": [".build"],
  "build.zig": [".zig-cache", "zig-out"],
};

/** Where git cannot say, nothing is listed, and so nothing of the user's is shown in a copy. */
const askGit = (host: Host, root: string): Effect.Effect<ReadonlyArray<RawPath>> => {
  const repository = findRepository(root);
  if (repository?.root !== root) return Effect.succeed([]);
  const where = ["--git-dir", repository.gitDirs[0], "--work-tree", root];
  return runGit(host, [...where, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"], {
    cwd: root,
  }).pipe(
    Effect.timeout("60 seconds"),
    Effect.map(({ code, stdout }) => (code === 0 ? splitNul(stdout.toString("latin1")) : [])),
    Effect.orElseSucceed(() => []),
  );
};

/** The outermost files and folders that git ignores in a tree and in its submodules. */
export const listIgnored = Effect.fnUntraced(function* (
  host: Host,
  root: string,
): Effect.fn.Return<ReadonlyArray<RawPath>> {
  const listed = yield* askGit(host, root);
  const all = new Set(listed.map((path) => path.replace(/\/$/, "")));
  const own = [...all].filter((path) => !NEEDLESS.test(path) && !hasParentIn(path, all));
  const modules = [...(textOf(join(root, ".gitmodules")) ?? "").matchAll(/^\s*path\s*=\s*"?([^"\r\n]+)/gm)]
    .map(([, path = ""]) => path.trim().replace(/\/+$/, ""))
    .filter((path) => path.split("/").every((name) => !/^\.{0,2}$/.test(name)))
    // A link can lead out of the tree, or in a circle.
    .filter((path) => realPath(join(root, path)) === join(root, path));
  const inner = yield* Effect.forEach(
    new Set(modules),
    (module) =>
      Effect.map(listIgnored(host, join(root, module)), (paths) => paths.map((path) => `${toRaw(module)}/${path}`)),
    { concurrency: 4 },
  );
  return [...own, ...inner.flat()];
});

/** The folders, from the top of the tree, that its build tools would make on their first run. */
export const listMissingOutputs = (host: Host, root: string): Effect.Effect<ReadonlyArray<string>> => {
  const repository = findRepository(root);
  if (repository?.root !== root) return Effect.succeed([]);
  const specs = Object.keys(OUTPUTS).map((name) => `:(glob)**/${name}`);
  return Effect.map(listTracked(host, { repository, specs }), (files) => {
    const wanted = files.flatMap((file) => {
      return (OUTPUTS[basename(file)] ?? []).map((name) => join(relative(root, dirname(file)), name));
    });
    return [...new Set(wanted)].filter((path) => !existsSync(join(root, path)));
  });
};
