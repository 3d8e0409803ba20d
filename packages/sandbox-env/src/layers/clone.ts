import { existsSync, lstatSync, mkdirSync, statfsSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { collect, type Policy, type RunError } from "@pi-cli-subagent/core";
import { guardUnavailable, spawnGroup, withPublicErrors } from "@pi-cli-subagent/core/internal";
import { toText } from "@pi-cli-subagent/git";
import {
  attempt,
  entriesOf,
  isWithin,
  kindOf,
  newId,
  onDisk,
  oneLine,
  realPaths,
  removeFolder,
} from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { type Context, findTool } from "../containment/launch.ts";
import { findFences } from "../fence/back-ends.ts";
import { productDirs } from "../product-dirs.ts";
import { listIgnored } from "./ignored.ts";
import { canBeFolder } from "./project.ts";

/** Names to one `cp`, which keeps its command line short. */
const BATCH = 200;

/** Clones files and folders into `folder`, sharing their blocks. It fails where that would take a full copy. */
const cloneInto = Effect.fnUntraced(function* (
  { host, which }: Context,
  sources: ReadonlyArray<string>,
  folder: string,
): Effect.fn.Return<void, RunError> {
  const isMacOS = host.platform === "darwin";
  // Where it cannot clone, a Mac's cp copies without a word. It can within one volume of the system's own type, APFS.
  const isCloneable = (source: string): boolean =>
    lstatSync(source).dev === statSync(folder).dev && statfsSync(folder).type === statfsSync("/").type;
  if (isMacOS && !attempt(() => sources.every(isCloneable))) {
    return yield* guardUnavailable("they are not on one APFS volume with the copy", null);
  }
  const [file, options] = isMacOS ? ["/bin/cp", "-c"] : [yield* findTool("cp", which), "--reflink=always"];
  const started = spawnGroup({ file, args: [options, "-RPp", "--", ...sources, folder], cwd: "/", env: {} });
  const { code, stderr } = yield* Effect.scoped(Effect.flatMap(started, (child) => collect(child)));
  if (code !== 0) return yield* guardUnavailable(oneLine(stderr, 200) || `cp ended with ${code}`, null);
});

/** Fails unless one small file of the repository at `from` can be cloned into `folder`. */
export const tryClone = (context: Context, from: string, folder: string): Effect.Effect<void, RunError> => {
  const trial = join(folder, `.clone-${newId()}`);
  const sample = join(from, kindOf(join(from, ".git")) === "directory" ? ".git/HEAD" : ".git");
  return withPublicErrors(onDisk("try a clone", () => mkdirSync(trial))).pipe(
    Effect.andThen(cloneInto(context, [sample], trial)),
    Effect.ensuring(Effect.ignore(removeFolder(trial))),
  );
};

/** The path itself, or, where it holds something that is excluded, all the rest of it. */
const partsOf = (path: string, excluded: ReadonlyArray<string>): ReadonlyArray<string> => {
  if (excluded.some((other) => isWithin(other, path))) return [];
  const inside = excluded.filter((other) => isWithin(path, other));
  return inside.length === 0 ? [path] : entriesOf(path).flatMap(({ name }) => partsOf(join(path, name), inside));
};

/** The ignored files and folders of the tree `from` that the tree `to` lacks, without any secret or folder of ours. */
export const missingIgnored = Effect.fnUntraced(function* (
  { host }: Context,
  { hidden }: Policy,
  from: string,
  to: string,
): Effect.fn.Return<ReadonlyArray<string>> {
  const ours = realPaths(Object.values(productDirs(host))).filter((folder) => !isWithin(folder, from));
  const excluded = [...hidden.map(({ path }) => path), ...ours, to];
  return (yield* listIgnored(host, from))
    .map(toText)
    .filter((path) => canBeFolder(to, dirname(path)) && !existsSync(join(to, path)))
    .flatMap((path) => partsOf(join(from, path), excluded));
});

/** Clones these parts of the tree `from` to their places in `to`. After a failure none of them is left there. */
export const cloneParts = (
  context: Context,
  parts: ReadonlyArray<string>,
  from: string,
  to: string,
): Effect.Effect<void, RunError> => {
  const byFolder = new Map<string, string[]>();
  for (const part of parts) {
    const folder = join(to, relative(from, dirname(part)));
    byFolder.set(folder, [...(byFolder.get(folder) ?? []), part]);
  }
  const clone = Effect.gen(function* () {
    for (const [folder, sources] of byFolder) {
      yield* withPublicErrors(onDisk("clone the ignored files", () => mkdirSync(folder, { recursive: true })));
      for (let at = 0; at < sources.length; at += BATCH)
        yield* cloneInto(context, sources.slice(at, at + BATCH), folder);
    }
  });
  const made = [...byFolder].flatMap(([folder, sources]) => sources.map((source) => join(folder, basename(source))));
  return Effect.onError(clone, () => Effect.forEach(made, (path) => Effect.ignore(removeFolder(path))));
};

/** See `SandboxShape.planClone`. Where there is no step, the run's view says what the worktree lacks. */
export const planClone = Effect.fnUntraced(
  function* (context: Context, policy: Policy): Effect.fn.Return<Effect.Effect<void, RunError> | undefined, RunError> {
    const { root, layers: { origin } = { origin: root } } = policy;
    const [fence] = (yield* findFences(context, "strict")).fences;
    if (!fence || fence.capabilities.includes("bind") || origin === root) return undefined;
    const parts = yield* missingIgnored(context, policy, origin, root);
    if (parts.length === 0) return undefined;
    return yield* Effect.as(tryClone(context, origin, dirname(root)), cloneParts(context, parts, origin, root));
  },
  Effect.orElseSucceed(() => undefined),
);
