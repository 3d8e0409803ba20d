import { joinNul, splitNul } from "@pi-cli-subagent/git";
import { oneLine, pathFrom } from "@pi-cli-subagent/system";

/** A path from the top of a tree, with one character for each byte, since a file name need not be UTF-8. */
export type RawPath = string;

export const toRaw = (text: string): RawPath => Buffer.from(text).toString("latin1");

export const toText = (path: RawPath): string => Buffer.from(path, "latin1").toString();

export const under = (root: string, path: RawPath): Buffer =>
  Buffer.from(path ? `${toRaw(root)}/${path}` : toRaw(root), "latin1");

export const readPaths = (output: Buffer): RawPath[] => splitNul(output.toString("latin1"));

export const writePaths = (paths: ReadonlyArray<RawPath>): Buffer => Buffer.from(joinNul(paths), "latin1");

/** The folders that hold `path`, outermost first. */
export const parentsOf = (path: RawPath): RawPath[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

const NAMES_SHOWN = 20;

/** For a message. */
export const nameList = (names: ReadonlyArray<string>): string => {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => oneLine(name, 200));
  return shown.join(", ") + (names.length > NAMES_SHOWN ? `, and ${names.length - NAMES_SHOWN} more` : "");
};

/** Every path lies under "", the top. */
export const isAtOrUnder = (path: RawPath, folder: RawPath): boolean =>
  folder === "" || `${path}/`.startsWith(`${folder}/`);

/** `path` from `root` as git spells it, or `undefined` when it lies outside. */
export const within = (root: string, path: string): RawPath | undefined => {
  const way = pathFrom(root, path);
  return way && toRaw(way);
};
