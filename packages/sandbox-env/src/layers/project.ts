import { mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import type { Host, Policy, RunError } from "@pi-cli-subagent/core";
import { guardUnavailable, withPublicErrors } from "@pi-cli-subagent/core/internal";
import { absentFrom, fillSnapshot, type RawPath, toRaw, toText, withParents } from "@pi-cli-subagent/git";
import { attempt, entriesOf, isWithin, lstatOf, messageOf, pathFrom } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { listIgnored, listMissingOutputs } from "./ignored.ts";
import type { Layer } from "./layer.ts";
import type { Overlays } from "./overlays.ts";
import type { ShownThrough } from "./paths.ts";
import { allBut } from "./whiteouts.ts";

/** Each folder is a mount for every command of the agent's, and mounts get slower as they get more. */
const FOLDER_LIMIT = 48;

/** How the project is shown at the path of the user's tree. */
export interface Project extends ShownThrough {
  readonly layers: ReadonlyArray<Layer>;
  /** Whether the secrets of the user's tree are gone from it, so that they need no mask. */
  readonly hasNoSecrets: boolean;
  /** What is not as in the user's shell. */
  readonly differences: ReadonlyArray<string>;
}

interface Trees {
  readonly policy: Policy;
  readonly origin: string;
  readonly scratch: boolean;
  readonly overlays: Overlays;
  readonly ignored: ReadonlyArray<RawPath>;
  readonly absent: ReadonlyArray<RawPath> | undefined;
  /** The secrets in the user's tree. */
  readonly secrets: ReadonlyArray<RawPath>;
  /** Folders that a build would make, for a run that cannot make them itself. */
  readonly outputs: ReadonlyArray<string>;
}

/**
 * One overlay over the whole tree where that can be had, and otherwise a mount for each ignored folder. With the worktree
 * as the overlay's upper layer, an ignored folder can be removed, which a mount point cannot, and no write there is lost.
 */
export const planProject = Effect.fnUntraced(function* (
  host: Host,
  policy: Policy,
  { origin, scratch }: NonNullable<Policy["layers"]>,
  overlays: Overlays,
): Effect.fn.Return<Project, RunError> {
  const { root, hidden } = policy;
  const isReadOnly = policy.mode === "read-only" && !scratch;
  const [listed, wanted] = yield* Effect.all(
    [listIgnored(host, origin), isReadOnly ? listMissingOutputs(host, root) : Effect.succeed([])],
    { concurrency: 2 },
  );
  const secrets = hidden.flatMap(({ path }) => pathFrom(origin, path) || []).map(toRaw);
  // In a scratch tree, git must notice what the agent edits.
  if (scratch) yield* makeWhole(host, policy);
  const absent = isSnapshot(policy) ? absentFrom(root) : undefined;
  const gone = new Set([...secrets, ...(absent ?? [])]);
  const isShown = (path: RawPath): boolean => !withParents(path).some((part) => gone.has(part));
  const ignored = listed.filter(isShown);
  const outputs = wanted.filter((path) => !lstatOf(join(origin, path)) && canBeFolder(root, path));
  const trees = { policy, origin, scratch, overlays, ignored, absent, secrets, outputs };

  const whole = yield* Effect.result(inOneOverlay(trees));
  if (Result.isSuccess(whole)) return whole.success;
  const cause = whole.failure.message.replace(/\.$/, "");
  if (!scratch) return yield* Effect.andThen(makeWhole(host, policy), byFolder(trees, cause));
  return yield* guardUnavailable(
    `A scratch tree needs an overlay, and there is none: ${cause}.`,
    "Leave out --scratch, or use `subagent implement`, which writes in a copy.",
  );
});

const isSnapshot = ({ mode, root, layers }: Policy): boolean => mode === "read-only" && layers?.origin !== root;

/** For a run that will not see a sparse snapshot over the user's tree. */
export const makeWhole = (host: Host, policy: Policy): Effect.Effect<void, RunError> =>
  isSnapshot(policy) ? withPublicErrors(fillSnapshot(host, policy.root)) : Effect.void;

const inOneOverlay = Effect.fnUntraced(function* (trees: Trees): Effect.fn.Return<Project, RunError> {
  const { policy, origin, scratch, overlays, ignored, absent, secrets, outputs } = trees;
  const { root, mode } = policy;
  const isCopy = root !== origin;
  const isWriting = mode === "write" && !scratch;
  const folders = isWriting || scratch ? [] : ignoredFolders(trees);
  const writable = nearest(trees, [...folders, ...outputs]);
  const added = writable.filter((path) => outputs.includes(path));
  const needsEdits = absent !== undefined || (isCopy ? ignored : secrets).length + added.length > 0;

  for (const tree of needsEdits || scratch || writable.length > 0 ? new Set([origin, root]) : []) {
    const problem = yield* overlays.problemWith(tree);
    if (problem !== undefined) return yield* guardUnavailable(problem, null);
  }
  if (isWriting && needsEdits && !overlays.canKeepIn(root)) {
    return yield* guardUnavailable("the worktree is not on the file system of subagent's state folder", null);
  }
  const others = yield* Effect.try({
    try: () => absent ?? (isCopy && needsEdits ? allBut(origin, ignored) : []),
    catch: (error) => guardUnavailable(messageOf(error), null),
  });
  const settings = policy.hidden.flatMap(({ path, content, isReadOnStartUp }) => {
    const way = pathFrom(origin, path);
    return way && content && isReadOnStartUp ? [[toRaw(way), content] as const] : [];
  });
  const edits = {
    source: origin,
    hidden: [...others, ...secrets],
    contents: new Map(settings),
    added: added.map(toRaw),
  };
  const below = needsEdits ? [yield* overlays.whiteouts(edits), origin] : isCopy ? [] : [origin];

  const tree: Layer = isWriting
    ? { path: origin, sources: below, writes: { keptIn: root } }
    : { path: origin, sources: [...(isCopy ? [root] : []), ...below], writes: scratch ? "thrown-away" : "refused" };
  const writableLayers = writable.map((path): Layer => {
    const sources = added.includes(path) ? [] : below.map((top) => join(top, path)).filter(lstatOf);
    return { path: join(origin, path), sources, writes: "thrown-away" };
  });
  // An overlay does not follow what the user's own git does meanwhile.
  const gitDirs = isCopy ? [] : policy.gitDirs.filter((path) => isWithin(origin, path));
  return {
    layers: [tree, ...writableLayers, ...gitDirs.map((path): Layer => ({ path, sources: [path], writes: "refused" }))],
    ignored: ignored.map(toText),
    absent: absent && edits.hidden.map(toText),
    hasNoSecrets: true,
    differences: pastLimit(folders.length + outputs.length, "are read-only"),
  };
});

/** Ignored files are then missing from a copy, and an ignored folder cannot be removed, only emptied. */
const byFolder = Effect.fnUntraced(function* (trees: Trees, cause: string): Effect.fn.Return<Project> {
  const { policy, origin, overlays, ignored } = trees;
  const { root, mode } = policy;
  const isCopy = root !== origin;
  const candidates = ignoredFolders(trees).filter((path) => !isCopy || canBeFolder(root, path));
  const layers: Layer[] = [];
  for (const path of nearest(trees, candidates)) {
    const [source, own] = [join(origin, path), join(root, path)];
    const canLayer = (mode !== "write" || overlays.canKeepIn(root)) && !(yield* overlays.problemWith(source));
    // What setup installed, or an earlier run wrote, must not be covered.
    if (isCopy && !canLayer && entriesOf(own).length > 0) continue;
    if (isCopy && attempt(() => mkdirSync(own, { recursive: true }) ?? own) === undefined) continue;
    const writes = !canLayer ? "refused" : mode === "write" ? { keptIn: own } : "thrown-away";
    layers.push({ path: source, sources: [source], writes });
  }
  const tree: Layer =
    mode === "write"
      ? { path: origin, sources: [], writes: { keptIn: root } }
      : { path: origin, sources: [root], writes: "refused" };
  const isLocked = layers.some(({ writes }) => writes === "refused");
  const lacks = [
    ...(isLocked ? ["Ignored folders are read-only."] : []),
    ...(isCopy && ignored.length > candidates.length ? ["Ignored files outside ignored folders are missing."] : []),
    ...(mode === "write" && layers.length > 0 && !isLocked ? ["An ignored folder cannot be removed."] : []),
    ...(trees.outputs.length > 0 ? [`A build cannot make ${trees.outputs[0]}.`] : []),
    ...pastLimit(candidates.length, isCopy ? "are missing" : "are read-only"),
  ];
  return {
    layers: [tree, ...layers],
    ignored: layers.map(({ path }) => relative(origin, path)),
    hasNoSecrets: false,
    differences: lacks.length > 0 ? [`No overlay can lie over the tree: ${cause}.`, ...lacks] : [],
  };
});

/** Whether a folder can be at `path`. A mount would follow a link there, and the agent may have made one. */
export const canBeFolder = (top: string, path: string): boolean =>
  withParents(path).every((part) => lstatOf(join(top, part))?.isDirectory() ?? true);

/** A snapshot that has such a folder itself tracks files in it. */
const ignoredFolders = ({ policy: { root, mode }, origin, ignored }: Trees): ReadonlyArray<string> =>
  ignored
    .map(toText)
    .filter((path) => lstatOf(join(origin, path))?.isDirectory() && canBeFolder(root, path))
    .filter((path) => root === origin || mode === "write" || entriesOf(join(root, path)).length === 0);

/** As many as the limit allows: first those that the working folder's own tools would use, then the shallowest. */
const nearest = ({ policy: { root, cwd } }: Trees, folders: ReadonlyArray<string>): ReadonlyArray<string> => {
  const rank = (path: string): number => {
    const parent = join(root, path, "..");
    return isWithin(parent, cwd) ? 0 : path.split("/").length + (isWithin(cwd, parent) ? 0 : 1000);
  };
  return folders.toSorted((a, b) => rank(a) - rank(b)).slice(0, FOLDER_LIMIT);
};

const pastLimit = (count: number, fate: string): ReadonlyArray<string> =>
  count > FOLDER_LIMIT
    ? [`Of ${count} ignored folders, all but the ${FOLDER_LIMIT} nearest to the working folder ${fate}.`]
    : [];
