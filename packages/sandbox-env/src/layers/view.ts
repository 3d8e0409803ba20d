import { mkdirSync } from "node:fs";
import { basename, delimiter, isAbsolute, join } from "node:path";
import type { Access, EnclosureSpec, Policy, RunError, Variables, View, Warning } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import { isUnder } from "@pi-cli-subagent/git";
import { attempt, futureRealPath, isWithin, lstatOf, realPath, realPaths, searchPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { productDirs } from "../product-dirs.ts";
import { STARTED_BY_AGENTS } from "../shims/agent-path.ts";
import { planCaches } from "./caches.ts";
import { keepHistory } from "./history.ts";
import type { Layer } from "./layer.ts";
import { findOverlays, type OverlayContext } from "./overlays.ts";
import { movedPaths, type Paths, SAME_PATHS } from "./paths.ts";
import { findDisplaced, lockedFor } from "./programs.ts";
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
  const { root } = policy;
  const isReviewed = policy.mode === "read-only" && root !== origin;

  // Where commands have no sandbox of their own they can do all that the CLI can, so only a reviewed commit is kept out.
  const isGuarded = isShared || (agent !== undefined && isReviewed);
  const named = [...(agent?.programs ?? []), ...(yield* Effect.forEach(STARTED_BY_AGENTS, tools.which))];
  const programs = (isGuarded ? named : []).flatMap((path) =>
    path && isAbsolute(path) ? [join(futureRealPath(join(path, "..")), basename(path)), ...realPaths([path])] : [],
  );

  const inTheWay = findCovered(policy, origin, [folders.privateDir, folders.tmpDir, ...files]);
  const planned = inTheWay === undefined ? yield* planProject(host, policy, wanted, overlays) : undefined;
  const covered = planned ? findDisplaced(programs, { root, origin, project: planned }, isShared) : inTheWay;
  const obstacle = covered && `the run needs ${covered}, which is inside ${origin}.`;
  if (obstacle !== undefined && wanted.scratch) {
    return yield* guardUnavailable(`There can be no scratch tree, because ${obstacle}`, "Leave out --scratch.");
  }
  const project = obstacle === undefined ? planned : undefined;
  if (!project) yield* makeWhole(host, policy);
  const isMoved = project !== undefined && policy.root !== origin;
  const locked = project && isShared ? lockedFor(programs, { root, origin, project }) : [];
  const paths = isMoved ? movedPaths(policy, origin, project, locked) : SAME_PATHS;

  const cacheDir = join(folders.tmpDir, "caches");
  attempt(() => mkdirSync(cacheDir));
  const caches = yield* planCaches(host, policy, overlays, cacheDir, files);

  const ours = [host.home, ...Object.values(productDirs(host))].map(futureRealPath);
  const needed = [...ours, folders.privateDir, ...files, ...programs];
  // The other kinds of fence have an empty /tmp of their own.
  const temporary = realPaths(isShared ? ["/tmp"] : []).filter((top) => !needed.some((path) => isWithin(top, path)));
  const usable = yield* Effect.filter(temporary, (top) => Effect.map(overlays.problemWith(top), (why) => !why));
  const tmpLayers = usable.map((path): Layer => ({ path, sources: [path], writes: "thrown-away" }));

  // A scratch tree is one layer. A folder on top of it covers a link of the same name.
  const links = (wanted.scratch ? (agent?.rejectsLinks ?? []) : []).filter((name) =>
    lstatOf(paths.onDisk(join(origin, name)))?.isSymbolicLink(),
  );
  const covers = links.length > 0 ? [yield* overlays.whiteouts({ source: origin, hidden: [], added: links })] : [];
  const own = [
    ...(project?.layers ?? [])
      .map((layer) => (layer.path === origin ? { ...layer, sources: [...covers, ...layer.sources] } : layer))
      .filter(({ path }) => !isUnder(path, locked)),
    // A mount would follow a link.
    ...locked.flatMap((path): Layer[] =>
      realPath(path) === path ? [{ path, sources: [path], writes: "refused" }] : [],
    ),
  ];
  const writable = [...own, ...tmpLayers].flatMap(({ path, writes }) => (writes === "refused" ? [] : [path]));
  const seen = project ? seenPolicy(policy, origin, project, paths, locked) : policy;
  const isOpen = (path: string): boolean =>
    writable.some((folder) => isWithin(folder, path)) && !locked.some((folder) => isWithin(folder, path));
  const isInCopy = (entry: string): boolean => {
    const real = paths.realPath(entry);
    return real !== undefined && paths.onDisk(real) !== real;
  };
  const copied = isGuarded ? agentPath.filter(isInCopy) : [];
  const others = agentPath.filter((entry) => !copied.includes(entry));
  const safe = others.filter((entry) => !isOpen(entry) && !isOpen(futureRealPath(entry)));
  const copiedLast = copied.length > 0 && { PATH: [...others, ...copied].join(delimiter) };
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
    env: isShared
      ? { PATH: (safe.length > 0 ? safe : ["/usr/bin", "/bin"]).join(delimiter) }
      : { ...caches.env, ...copiedLast },
    commandEnv: caches.env,
    commandOnlyEnv: isShared ? commandOnlyEnv : {},
    warnings: differences.length > 0 ? [{ kind: "layers", message: differences.join(" ") }] : [],
  };
});

/** What the run needs, and a layer over the user's tree would cover. */
const findCovered = ({ root, gitDirs }: Policy, origin: string, needed: ReadonlyArray<string>): string | undefined =>
  [...needed, ...(root === origin ? [] : [root, ...gitDirs])].find((path) => isWithin(origin, path));

const seenPolicy = (
  policy: Policy,
  origin: string,
  project: Project,
  { shownAt, onDisk, link }: Paths,
  locked: ReadonlyArray<string>,
): Policy => {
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
    // These are shown past the overlay, and so past its whiteouts.
    if (isUnder(path, isCopy ? locked : [...locked, ...gitDirs])) return [secret];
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
