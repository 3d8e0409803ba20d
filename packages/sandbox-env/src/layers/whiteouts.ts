// A whiteout is the entry by which an overlay's layer hides the same name in the layers below it. It holds whatever
// happens to the hidden file, while a mask ends when that file is replaced.

import { linkSync, lstatSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { diskPath, hasParentIn, parentsOf, type RawPath, withParents } from "@pi-cli-subagent/git";
import { attempt } from "@pi-cli-subagent/system";

/** What must be hidden in `top` to leave only `kept`, and the folders that lead there. */
export const allBut = (top: string, kept: ReadonlyArray<RawPath>): ReadonlyArray<RawPath> => {
  const folders = new Set(["", ...kept.flatMap(parentsOf)]);
  const shown = new Set(kept);
  return [...folders]
    .flatMap((folder) =>
      readdirSync(diskPath(top, folder), "latin1").map((name) => (folder ? `${folder}/${name}` : name)),
    )
    .filter((path) => !folders.has(path) && !shown.has(path));
};

interface Edits {
  /** The folder that the layer goes over. */
  readonly source: string;
  readonly hidden: ReadonlyArray<RawPath>;
  /** What to show in place of some of the hidden files. */
  readonly contents?: ReadonlyMap<RawPath, string>;
  /** Empty folders to add. */
  readonly added?: ReadonlyArray<RawPath>;
}

/** Makes a layer at `top`. Each whiteout is a link to the given one, since Node cannot make a device. It throws. */
export const writeWhiteouts = (
  top: string,
  whiteout: string,
  { source, hidden, contents, added = [] }: Edits,
): void => {
  const all = new Set(hidden);
  const outer = [...all].filter((path) => !hasParentIn(path, all));
  mkdirSync(top);
  for (const folder of new Set([...outer.flatMap(parentsOf), ...added.flatMap(withParents)])) {
    // The topmost layer gives a merged folder its mode.
    const mode = attempt(() => lstatSync(diskPath(source, folder)).mode) ?? 0o755;
    mkdirSync(diskPath(top, folder), { mode: (mode & 0o777) | 0o700 });
  }
  for (const path of outer) {
    const content = contents?.get(path);
    if (content === undefined) linkSync(whiteout, diskPath(top, path));
    else writeFileSync(diskPath(top, path), content);
  }
};
