import { basename } from "node:path/posix";
import type { Workspace } from "@pi-cli-subagent/core";
import { isUnder, withParents } from "@pi-cli-subagent/git";
import {
  childrenOf,
  type Entry,
  isPlaceholder,
  isReserved,
  isSpecial,
  makeReadable,
  type Skipped,
} from "../capture/scan.ts";
import { type RawPath, toText } from "../raw-path.ts";
import type { State } from "../state.ts";
import type { Layout } from "../worktree.ts";
import { buildOutputOf, isCache } from "./build-output.ts";
import { writerOf } from "./writers.ts";

/** A file, or a folder with a slash at its end, that the agent wrote and that is no part of the change. */
export type LeftOut = NonNullable<Workspace["leftOut"]>[number];

/** Its `stats` are those of a folder, where that was not opened. */
export interface LeftOutFile extends Entry {
  readonly reason: LeftOut["reason"];
  /** The file or folder that stands for it in a short list. */
  readonly group: RawPath;
}

interface Search {
  /** The names of the files that the agent deleted. A file with such a name may be one that it moved. */
  readonly deletedNames: ReadonlySet<RawPath>;
  /** Caches can hold a hundred thousand files, so they are opened only to look for something. */
  readonly opensCaches: boolean;
  /** If not, what looks like a build's output is all that the agent made. */
  readonly hasChange: boolean;
}

/** The agent's files among those that a scan skipped: not what setup or the check made, and no empty folder. */
export const findLeftOut = async (
  layout: Layout,
  state: State,
  skipped: ReadonlyArray<Skipped>,
  { deletedNames, opensCaches, hasChange }: Search,
): Promise<ReadonlyArray<LeftOutFile>> => {
  const found: LeftOutFile[] = [];
  const edited = new Set(state.edited?.flatMap(withParents));
  // A worktree from before periods were stored cannot tell setup's files from the agent's edits to them.
  const knowsSetup = state.periods?.some(({ writer }) => writer === "setup");

  const note = ({ path, stats }: Entry, top: Skipped): void => {
    const output = top.reason === "name" ? undefined : buildOutputOf(path);
    const isCached = output !== undefined && isCache(output);
    const writer = writerOf(state, stats);
    const isAgents = writer === "agent" || (writer === "copy" && top.reason !== "name");
    // Moving a folder leaves the times of the files in it as they were.
    const mayBeMoved = deletedNames.has(basename(path)) && (isAgents || (!isCached && top.reason === "ignored"));
    if (!isAgents && !mayBeMoved) return;
    const isWork = edited.has(path) || mayBeMoved || output === undefined || (!isCached && !hasChange);
    const group = isWork ? top.path : output;
    found.push({ path, stats, reason: isWork ? top.reason : "build-output", group });
  };

  const visit = async (entry: Entry, top: Skipped): Promise<void> => {
    const { path, stats } = entry;
    if (isSpecial(entry) || isPlaceholder(entry)) return;
    if (top.reason !== "name" && isReserved(path) && !buildOutputOf(path)) {
      return visit(entry, { ...entry, reason: "name" });
    }
    if (!stats.isDirectory() || (isCache(path) && !opensCaches && !edited.has(path))) return note(entry, top);
    const children = await makeReadable(layout, entry)
      .then(() => childrenOf(layout, path))
      .catch(() => undefined);
    // A folder that cannot be read, such as one nested too deep, is named whole.
    if (!children) return note(entry, top);
    for (const child of children) await visit(child, top);
  };

  for (const top of skipped) if (top.reason !== "setup" || knowsSetup) await visit(top, top);
  return found.sort((a, b) => (a.path < b.path ? -1 : 1));
};

export const isWork = ({ reason }: Pick<LeftOut, "reason">): boolean => reason !== "build-output";

/** More files than this in one folder are listed as that folder. */
const LISTED_PER_FOLDER = 5;

/** A short list, with the agent's own work first and each folder of build output as one entry. */
export const summarize = (files: ReadonlyArray<LeftOutFile>): ReadonlyArray<LeftOut> => {
  const keyOf = ({ reason, group }: LeftOutFile): string => `${reason} ${group}`;
  const counts = new Map<string, number>();
  for (const file of files) counts.set(keyOf(file), (counts.get(keyOf(file)) ?? 0) + 1);
  const entries = files.map((file): [string, LeftOut] => {
    const { path, stats, reason, group } = file;
    const isListed = isWork(file) && !isReserved(group) && (counts.get(keyOf(file)) ?? 0) <= LISTED_PER_FOLDER;
    const shown = isListed ? path : group;
    const name = toText(shown) + (shown !== path || stats.isDirectory() ? "/" : "");
    return [`${reason} ${name}`, { path: name, reason }];
  });
  return [...new Map(entries).values()].sort((a, b) => Number(isWork(b)) - Number(isWork(a)));
};

/** The `leftOut` field of a public result, which is absent where it would be empty. */
export const leftOutField = (files: ReadonlyArray<LeftOutFile>): Pick<Workspace, "leftOut"> =>
  files.length > 0 ? { leftOut: summarize(files) } : {};

/** Whether asking for `wanted` brings in this file. Build output comes only when it is named itself. */
export const isSelected = (file: LeftOutFile, wanted: RawPath): boolean =>
  isUnder(file.path, [wanted]) && (isWork(file) || isUnder(wanted, [file.group]));
