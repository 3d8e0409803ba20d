import { mkdirSync } from "node:fs";
import { basename, delimiter, isAbsolute, join } from "node:path";
import type { Access, EnclosureSpec, Policy, RunError, Variables, View, Warning } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import { isUnder } from "@pi-cli-subagent/git";
import { attempt, futureRealPath, isWithin, pathFrom, realPaths, searchPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { productDirs } from "../product-dirs.ts";
import { STARTED_BY_AGENTS } from "../shims/agent-path.ts";
import { planCaches } from "./caches.ts";
import { keepHistory } from "./history.ts";
import type { Layer } from "./layer.ts";
import { findOverlays, type OverlayContext } from "./overlays.ts";
import { movedPaths, type Paths, SAME_PATHS } from "./paths.ts";
import { makeWhole, type Project, planProject } from "./project.ts";

/** A view, and all that the fence needs to show it. */
export interface PlannedView extends View, Paths {
  readonly method: string | undefined;
  readonly layers: ReadonlyArray<Layer>;
  /** For every process. */
  readonly access: Access;
  /** What the allowlist gains, for the process that we start and for an agent's commands. */
  readonly env: Variables;
  readonly commandEnv: Variables;
  readonly commandOnlyEnv: Variables;
  readonly warnings: ReadonlyArray<Warning>;
}

export const planView = Effect.fnUntraced(function* (
  context: OverlayContext,
  policy: Policy,
  wanted: NonNullable<Policy["layers"]>,
  agent: EnclosureSpec["agent"],
  agentPath: ReadonlyArray<string>,
): Effect.fn.Return<PlannedView, RunError> {
  const { tools, kind, folders } = context;
  const { host } = tools;
  const { origin } = wanted;
  const overlays = yield* findOverlays(context);
  const files = (agent?.files ?? []).map(futureRealPath);
  const isShared = kind === "shared";

  const obstacle = findObstacle(policy, origin, [folders.privateDir, folders.tmpDir, ...files]);
  if (obstacle !== undefined && wanted.scratch) {
    return yield* guardUnavailable(`There can be no scratch tree, because ${obstacle}`, "Leave out --scratch.");
  }
  const project = obstacle === undefined ? yield* planProject(host, policy, wanted, overlays) : undefined;
  if (!project) yield* makeWhole(host, policy);
  const isMoved = project !== undefined && policy.root !== origin;
  const paths = isMoved ? movedPaths(policy, origin, project) : SAME_PATHS;

  const cacheDir = join(folders.tmpDir, "caches");
  attempt(() => mkdirSync(cacheDir));
  const caches = yield* planCaches(host, policy, overlays, cacheDir, files);

  // Outside its sandbox the CLI has the login and the network, so its commands must not change what it runs.
  const named = [...(agent?.programs ?? []), ...(yield* Effect.forEach(STARTED_BY_AGENTS, tools.which))];
  const programs = (isShared ? named : []).flatMap((path) =>
    path && isAbsolute(path) ? [join(futureRealPath(join(path, "..")), basename(path)), ...realPaths([path])] : [],
  );
  const ours = [host.home, ...Object.values(productDirs(host))].map(futureRealPath);
  const needed = [...ours, folders.privateDir, ...files, ...programs];
  // The other kinds of fence have an empty /tmp of their own.
  const temporary = realPaths(isShared ? ["/tmp"] : []).filter((top) => !needed.some((path) => isWithin(top, path)));
  const usable = yield* Effect.filter(temporary, (top) => Effect.map(overlays.problemWith(top), (why) => !why));
  const tmpLayers = usable.map((path): Layer => ({ path, sources: [path], writes: "thrown-away" }));
  const locked = project ? lockedFor(programs, project, origin, paths) : [];

  const own = (project?.layers ?? []).filter(({ path }) => !locked.some((folder) => isWithin(folder, path)));
  const writable = [...own, ...tmpLayers].flatMap(({ path, writes }) => (writes === "refused" ? [] : [path]));
  const seen = project ? seenPolicy(policy, origin, project, paths) : policy;
  const isOpen = (path: string): boolean =>
    writable.some((folder) => isWithin(folder, path)) && !locked.some((folder) => isWithin(folder, path));
  const safe = agentPath.filter((entry) => !isOpen(entry) && !isOpen(futureRealPath(entry)));
  const commandPath = safe.length < agentPath.length && { PATH: searchPath(host).join(delimiter) };
  const commandOnlyEnv = { ...caches.env, ...commandPath };

  const differences = [
    ...(obstacle !== undefined && policy.root !== origin
      ? [`Your ignored files are missing, because ${obstacle}`]
      : []),
    ...(project?.differences ?? []),
    ...locked.map((path) => `${path} is read-only, because the agent's own CLI runs from there.`),
  ];
  return {
    ...paths,
    policy: {
      ...seen,
      readOnly: [...seen.readOnly, ...locked],
      writable: [...(project ? [] : policy.writable), ...writable, cacheDir],
    },
    method: overlays.method,
    // A mount point cannot be swapped for a link, which a later process's mounts would follow.
    layers: [...tmpLayers, ...own, { path: cacheDir, sources: [], writes: { keptIn: cacheDir } }, ...caches.layers],
    access: isMoved ? keepHistory(policy, origin, folders.tmpDir, paths) : {},
    env: isShared ? { PATH: (safe.length > 0 ? safe : ["/usr/bin", "/bin"]).join(delimiter) } : caches.env,
    commandEnv: caches.env,
    commandOnlyEnv: isShared ? commandOnlyEnv : {},
    warnings: differences.length > 0 ? [{ kind: "layers", message: differences.join(" ") }] : [],
  };
});

/** Why nothing can be laid over the user's tree. */
const findObstacle = ({ root, gitDirs }: Policy, origin: string, needed: ReadonlyArray<string>): string | undefined => {
  const covered = [...needed, ...(root === origin ? [] : [root, ...gitDirs])].find((path) => isWithin(origin, path));
  return covered && `the run needs ${covered}, which is inside ${origin}.`;
};

/** The parts of a writable layer that hold these programs: an ignored folder whole, since a program needs its files. */
const lockedFor = (
  programs: ReadonlyArray<string>,
  { layers, ignored }: Project,
  origin: string,
  { onDisk }: Paths,
): ReadonlyArray<string> => {
  const open = programs.filter((path) => layers.findLast((layer) => isWithin(layer.path, path))?.writes !== "refused");
  const ways = open.flatMap((path) => pathFrom(origin, path) || []);
  const parts = ways.map((way) => join(origin, ignored.find((folder) => isUnder(way, [folder])) ?? way));
  return [...new Set(parts)].filter((path) => realPaths([onDisk(path)]).length > 0);
};

const seenPolicy = (policy: Policy, origin: string, project: Project, { shownAt, onDisk, link }: Paths): Policy => {
  const { root } = policy;
  const isCopy = root !== origin;
  const isWritable = project.layers[0]?.writes !== "refused";
  const unique = (paths: ReadonlyArray<string>): ReadonlyArray<string> => [...new Set(paths)];
  const gitDirs = policy.gitDirs.map(shownAt);
  const outside = (paths: ReadonlyArray<string>): ReadonlyArray<string> =>
    paths.filter((path) => !isWithin(origin, path) && !(link && isWithin(root, path)));
  const dotGit = realPaths([join(root, ".git")]).map(shownAt);
  const hidden = policy.hidden.flatMap((secret) => {
    const { path } = secret;
    if (isWithin(origin, path)) return project.hasNoSecrets || onDisk(path) !== path ? [] : [secret];
    return isWithin(root, path) ? [...(link ? [] : [secret]), { ...secret, path: shownAt(path) }] : [secret];
  });
  return {
    ...policy,
    cwd: shownAt(policy.cwd),
    root: origin,
    gitDirs,
    addDirs: isCopy || isWritable ? outside(policy.addDirs) : policy.addDirs,
    readOnly: unique([
      ...(isWritable ? dotGit : [origin]),
      ...gitDirs,
      ...outside(policy.readOnly),
      ...(isCopy && !link ? [root] : []),
    ]),
    hidden,
  };
};
