import { mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { EnclosureSpec, Policy, RunError } from "@pi-cli-subagent/core";
import { attempt, futureRealPath, isWithin, pathFrom, searchPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { configsWithTokens } from "../policy/git-tokens.ts";
import { planCaches } from "./caches.ts";
import { missingIgnored } from "./clone.ts";
import { listIgnored } from "./ignored.ts";
import { findOverlays, type OverlayContext } from "./overlays.ts";
import { SAME_PATHS } from "./paths.ts";
import { makeWhole } from "./project.ts";
import { makeScratchCopy } from "./scratch-copy.ts";
import type { PlannedView } from "./view.ts";

/**
 * The view under a fence that cannot bind. A copy stays at its own path, so the trees that it stands for are made
 * unreadable: an editable install would otherwise test their source in place of the copy's, and pass.
 */
export const planUnboundView = Effect.fnUntraced(function* (
  context: OverlayContext,
  policy: Policy,
  { origin, scratch }: NonNullable<Policy["layers"]>,
  agent: EnclosureSpec["agent"],
): Effect.fn.Return<PlannedView, RunError> {
  const { tools, folders } = context;
  const { host } = tools;
  yield* makeWhole(host, policy);
  const root = scratch ? join(folders.tmpDir, "tree") : policy.root;
  if (scratch) yield* makeScratchCopy(tools, policy, origin, root);
  const originals = [...new Set([policy.root, origin])].filter((tree) => tree !== root);
  const inCopy = (path: string, trees: ReadonlyArray<string>): string => {
    const [way] = isWithin(root, path) ? [] : trees.flatMap((tree) => pathFrom(tree, path) ?? []);
    return way === undefined ? path : join(root, way);
  };
  const shownAt = (path: string): string => inCopy(path, [policy.root]);

  // A check has no agent, so nothing keeps a tree readable to it.
  const needed = [...(agent?.programs ?? []), ...(agent?.files ?? [])].map(futureRealPath);
  const neededIn = (tree: string): string | undefined => needed.find((path) => isWithin(tree, path));
  const closed = originals.filter((tree) => neededIn(tree) === undefined);
  const isClosed = (path: string): boolean => closed.some((tree) => isWithin(tree, path));

  const cacheDir = join(folders.tmpDir, "caches");
  attempt(() => mkdirSync(cacheDir));
  const caches = yield* planCaches(host, policy, yield* findOverlays(context), cacheDir, needed);
  // An activated virtual environment, or `npm run`, puts a folder of the user's tree on PATH.
  // An agent's PATH stays as it is, or the copy could supply a program that its CLI starts.
  const entries = searchPath(host).map((entry) => inCopy(entry, closed));
  const env = { ...caches.env, ...(closed.length > 0 && !agent && { PATH: entries.join(delimiter) }) };

  const isInPlace = originals.length === 0;
  const lacking = isInPlace || scratch ? [] : yield* missingIgnored(tools, policy, origin, root);
  const configs = policy.gitDirs.map((gitDir) => join(gitDir, "config"));
  const differences = [
    ...(isInPlace && (yield* listIgnored(host, root)).length > 0 ? ["Ignored folders are read-only."] : []),
    ...(closed.includes(origin)
      ? [
          `Commands run in a copy at another path and cannot read ${origin}, so an editable install or a link that leads there fails.`,
        ]
      : []),
    ...originals
      .filter((tree) => !closed.includes(tree))
      .map((tree) => `The agent can read ${tree}, since it needs ${neededIn(tree)}, so its tests may run that code.`),
    ...(lacking.length > 0
      ? [
          `The copy lacks ignored files such as ${pathFrom(origin, lacking[0] ?? "")}.${policy.mode === "write" ? " --setup can install them." : ""}`,
        ]
      : []),
    ...configsWithTokens(host.home, configs).map(
      ({ path }) => `${path} holds a token and is unreadable, so git may fail.`,
    ),
  ];
  return {
    ...SAME_PATHS,
    shownAt,
    policy: {
      ...policy,
      root,
      cwd: shownAt(policy.cwd),
      addDirs: policy.addDirs.filter((path) => !isClosed(path)),
      readOnly: scratch ? [...policy.readOnly, join(root, ".git")] : policy.readOnly,
      writable: scratch ? [root] : policy.writable,
    },
    method: undefined,
    layers: [],
    access: { masks: closed.map((path) => ({ path })) },
    env,
    commandEnv: env,
    commandOnlyEnv: {},
    warnings: differences.length > 0 ? [{ kind: "layers", message: differences.join(" ") }] : [],
  };
});
