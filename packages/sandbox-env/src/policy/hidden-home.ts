import { lstatSync, readlinkSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { type HiddenHome, type Host, InvalidRequest, type Policy } from "@pi-cli-subagent/core";
import { attempt, isWithin, outermost, pathAndParents, realPath, realPaths } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { borrowedObjects } from "../layers/history.ts";
import { productDirs } from "../product-dirs.ts";
import { installationOf, toolchainPaths } from "./toolchains.ts";

/** Whether a path leads through one of the run's trees, whose links anyone may have committed. */
const passesThrough = (trees: ReadonlyArray<string>, path: string): boolean =>
  pathAndParents(path).some((part) => trees.some((tree) => isWithin(tree, realPath(part) ?? part)));

const treesOf = ({ root, readOnly }: Pick<Policy, "root" | "readOnly">): ReadonlyArray<string> => [root, ...readOnly];

/** What is left of the home folder: the toolchains, the objects that git borrows, and the paths that the user allowed. */
export const planHiddenHome = Effect.fnUntraced(function* (
  host: Host,
  policy: Pick<Policy, "root" | "readOnly" | "gitDirs">,
  allowed: ReadonlyArray<string>,
): Effect.fn.Return<HiddenHome | undefined, InvalidRequest> {
  const path = realPath(host.home);
  if (path === undefined) return undefined;
  const trees = treesOf(policy);
  const whole = path === "/" ? path : [...trees, ...realPaths(allowed)].find((folder) => isWithin(folder, path));
  if (whole !== undefined) {
    return yield* new InvalidRequest({
      message: `--hide-home would hide nothing, because the run needs ${whole}, which holds the whole home folder.`,
      hint: "Work in a narrower folder, allow a narrower path, or leave out --hide-home.",
    });
  }
  const toolchains = toolchainPaths(host, (one) => passesThrough(trees, one));
  const borrowed = borrowedObjects(policy).filter((folder) => realPath(join(folder, "pack")));
  return show(host, { path, shown: [], links: [] }, trees, [...toolchains, ...borrowed, ...allowed]);
});

/** The policy for processes that must also find these programs. */
export const withPrograms = (host: Host, policy: Policy, programs: ReadonlyArray<string>): Policy => {
  const { hiddenHome } = policy;
  if (hiddenHome === undefined) return policy;
  const trees = treesOf(policy);
  const paths = programs.filter((path) => isAbsolute(path) && !passesThrough(trees, path));
  return {
    ...policy,
    hiddenHome: show(
      host,
      hiddenHome,
      trees,
      paths.flatMap((path) => installationOf(host, path)),
    ),
  };
};

const show = (host: Host, home: HiddenHome, trees: ReadonlyArray<string>, paths: ReadonlyArray<string>): HiddenHome => {
  const present = [...new Set(paths)].filter(realPath);
  const closed = [...trees, ...realPaths(Object.values(productDirs(host)))];
  const real = realPaths(present).filter(
    (path) => path !== home.path && isWithin(home.path, path) && !closed.some((folder) => isWithin(folder, path)),
  );
  const shown = outermost([...home.shown, ...real]);
  const links = [...home.links, ...present.flatMap((path) => linksOnTheWay(home.path, path))];
  return { ...home, shown, links: [...new Set(links)].filter((link) => !shown.some((path) => isWithin(path, link))) };
};

/** As many links as Linux follows in one path. */
const LINK_LIMIT = 40;

/** The links under `home` that are followed to reach `path`. */
export const linksOnTheWay = (home: string, path: string): ReadonlyArray<string> => {
  const names = path.split("/");
  const links: string[] = [];
  let at = "/";
  for (let name = names.shift(); name !== undefined && links.length < LINK_LIMIT; name = names.shift()) {
    const next = name === ".." ? dirname(at) : join(at, name);
    const target = attempt(() => (lstatSync(next).isSymbolicLink() ? readlinkSync(next) : undefined));
    if (target === undefined) at = next;
    else {
      links.push(next);
      if (isAbsolute(target)) at = "/";
      names.unshift(...target.split("/"));
    }
  }
  return links.filter((link) => isWithin(home, link));
};
