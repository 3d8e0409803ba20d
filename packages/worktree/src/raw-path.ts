import type { Dirent } from "node:fs";
import { readdir } from "node:fs/promises";
import { type DiskPath, diskPath, joinNul, type RawPath, toRaw, toText } from "@pi-cli-subagent/git";
import { oneLine, pathFrom } from "@pi-cli-subagent/system";

export { type DiskPath, diskPath, type RawPath, toText };

/** For the standard input of a git command with `-z`. */
export const pathsInput = (paths: ReadonlyArray<RawPath>): Buffer => Buffer.from(joinNul(paths), "latin1");

const NAMES_SHOWN = 20;

/** Names some files in a message. */
export const nameList = (names: ReadonlyArray<string>): string => {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => oneLine(name, 200));
  return shown.join(", ") + (names.length > NAMES_SHOWN ? `, and ${names.length - NAMES_SHOWN} more` : "");
};

/** `path` from `root` as git spells it, or `undefined` when it lies outside. */
export const rawPathFrom = (root: string, path: string): RawPath | undefined => {
  const way = pathFrom(root, path);
  return way && toRaw(way);
};

export const readFolder = (root: string, folder: RawPath): Promise<Dirent[]> =>
  readdir(diskPath(root, folder), { encoding: "latin1", withFileTypes: true });

/** Everything under `folder` but folders. */
export const listFiles = async (root: string, folder: RawPath): Promise<RawPath[]> => {
  const contents: RawPath[][] = [];
  for (const entry of await readFolder(root, folder)) {
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    contents.push(entry.isDirectory() ? await listFiles(root, path) : [path]);
  }
  return contents.flat();
};
