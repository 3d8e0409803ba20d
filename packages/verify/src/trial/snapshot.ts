import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { ODD_ENDING } from "./folders.ts";

/** The mode and content of everything in `folders`, by a short path from `root`, such as `repo/README.md`. */
export const snapshot = (root: string, folders: ReadonlyArray<string>): ReadonlyMap<string, string> => {
  const visit = (path: string): ReadonlyArray<readonly [string, string]> => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return [];
    const name = relative(root, path).replaceAll(sep, "/").replace(ODD_ENDING, "");
    if (stats.isDirectory()) {
      return [[`${name}/`, `${stats.mode}`], ...readdirSync(path).flatMap((child) => visit(join(path, child)))];
    }
    const content = stats.isFile() ? createHash("sha256").update(readFileSync(path)).digest("hex") : "";
    return [[name, `${stats.mode} ${content}`]];
  };
  return new Map(folders.flatMap(visit));
};

export const differences = (before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): string[] =>
  [...new Set([...before.keys(), ...after.keys()])].filter((name) => before.get(name) !== after.get(name)).sort();
