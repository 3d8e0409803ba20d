import { join, resolve } from "node:path";
import type { Access, Policy } from "@pi-cli-subagent/core";
import { isWithin, parseJson, realPaths, textOf } from "@pi-cli-subagent/system";
import type { Paths } from "./paths.ts";

const ALTERNATES = "info/alternates";

const objectsOf = ({ gitDirs }: Pick<Policy, "gitDirs">): string =>
  gitDirs.map((gitDir) => join(gitDir, "objects")).at(-1) ?? "";

/** The folders of objects that the repository borrows from, and those that they borrow from. */
export const borrowedObjects = (policy: Pick<Policy, "gitDirs">): ReadonlyArray<string> => {
  const found = new Set([objectsOf(policy)].filter(Boolean));
  for (const folder of found) {
    const lines = (textOf(join(folder, ALTERNATES)) ?? "").split("\n").filter((line) => /^[^#]/.test(line));
    const paths = lines.map((line) => resolve(folder, line.startsWith('"') ? String(parseJson(line)) : line));
    for (const path of realPaths(paths)) found.add(path);
  }
  return [...found].slice(1);
};

/**
 * A copy's git folder borrows the user's objects, which the copy covers when it is shown in their tree's place.
 * So those are shown inside `place`, and git is told to look there.
 */
export const keepHistory = (policy: Policy, origin: string, place: string, { shownAt }: Paths): Access => {
  const moves = borrowedObjects(policy).map((source, index) => ({
    source,
    target: isWithin(origin, source) ? join(place, `objects-${index}`) : source,
  }));
  const binds = moves.filter(({ source, target }) => source !== target);
  const content = moves.map(({ target }) => `${JSON.stringify(target)}\n`).join("");
  return binds.length > 0 ? { binds, masks: [{ path: shownAt(join(objectsOf(policy), ALTERNATES)), content }] } : {};
};
