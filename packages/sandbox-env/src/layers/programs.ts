// The agent's CLI has the login, and may be installed in the project. What it runs from there must stay the user's own:
// not what a command wrote, and not what a check or a reviewed commit put at the same path in a copy.

import { join } from "node:path";
import { isUnder } from "@pi-cli-subagent/git";
import { entriesOf, isWithin, lstatOf, pathFrom, realPath } from "@pi-cli-subagent/system";
import { canBeFolder, type Project } from "./project.ts";

interface Trees {
  readonly root: string;
  readonly origin: string;
  readonly project: Project;
}

/** For each of these programs that is in the user's tree, its part of it: an ignored folder whole, since it needs its files. */
const partsOf = (programs: ReadonlyArray<string>, { origin, project }: Trees): ReadonlyArray<string> => {
  const ways = programs.filter(realPath).flatMap((path) => pathFrom(origin, path) || []);
  return [...new Set(ways.map((way) => project.ignored.find((folder) => isUnder(way, [folder])) ?? way))];
};

/** The parts to show read-only, straight from the user's tree. */
export const lockedFor = (programs: ReadonlyArray<string>, trees: Trees): ReadonlyArray<string> => {
  const { root, origin, project } = trees;
  const isOpen = (path: string): boolean =>
    root !== origin || project.layers.findLast((layer) => isWithin(layer.path, path))?.writes !== "refused";
  return partsOf(programs.filter(isOpen), trees).map((part) => join(origin, part));
};

/** A part that a copy in the tree's place would lack or replace. A folder of the copy's can be covered, if it is locked. */
export const findDisplaced = (programs: ReadonlyArray<string>, trees: Trees, isLocked: boolean): string | undefined => {
  const { root, origin, project } = trees;
  const isKept = (part: string): boolean => {
    if (!project.ignored.includes(part) || !canBeFolder(root, part)) return false;
    if (!lstatOf(join(root, part))) return true;
    return !!lstatOf(join(origin, part))?.isDirectory() && (isLocked || entriesOf(join(root, part)).length === 0);
  };
  const part = root === origin ? undefined : partsOf(programs, trees).find((part) => !isKept(part));
  return part && join(origin, part);
};
