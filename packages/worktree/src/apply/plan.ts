import { type FileVersion, MODE } from "@pi-cli-subagent/git";
import type { RawPath } from "../raw-path.ts";
import type { Tree } from "../store.ts";
import type { UserEntry } from "./user-files.ts";

export interface Sides {
  /** What the agent first started from. */
  readonly start: Tree;
  /** What the user was last known to have: `start`, or the last result that they applied. */
  readonly ancestor: Tree;
  readonly result: Tree;
  /** From `ancestor` to `result`: the new path for each old one. */
  readonly renames: ReadonlyMap<RawPath, RawPath>;
  /** The same from `start`, for a user who has undone an apply. */
  readonly firstRenames: ReadonlyMap<RawPath, RawPath>;
}

export type Step =
  | { readonly _tag: "Remove"; readonly path: RawPath }
  | { readonly _tag: "Take"; readonly path: RawPath; readonly mode: string }
  /** The user's file is at `source`, which differs from `path` after a rename. */
  | {
      readonly _tag: "Merge";
      readonly path: RawPath;
      readonly mode: string;
      readonly source: RawPath;
      /** The file before any apply, where an earlier one changed it. */
      readonly start: string | undefined;
      readonly ancestor: string;
      readonly ours: string;
      readonly theirs: string;
    };

interface Plan {
  readonly steps: ReadonlyArray<Step>;
  readonly conflicts: ReadonlyArray<RawPath>;
  /** Files that the user has changed since they were applied, and that the agent has not. They stay as they are. */
  readonly edited: ReadonlyArray<RawPath>;
}

const same = (a: FileVersion | undefined, b: FileVersion | undefined): boolean =>
  a?.id === b?.id && a?.mode === b?.mode;
export const isRegular = (version: FileVersion | undefined): version is FileVersion =>
  version?.mode === MODE.file || version?.mode === MODE.executable;

export const touchedPaths = ({ start, ancestor, result }: Sides): ReadonlyArray<RawPath> =>
  [...new Set([...start.keys(), ...ancestor.keys(), ...result.keys()])]
    .filter((path) => !same(start.get(path), result.get(path)) || !same(ancestor.get(path), result.get(path)))
    .sort();

/**
 * Decides each path three ways. An ignored or hidden file of the user's is in no ancestor,
 * so an agent's file at the same path is a conflict like any other that both sides added.
 */
export const planApply = (sides: Sides, found: ReadonlyMap<RawPath, UserEntry>): Plan => {
  const { start, ancestor, result } = sides;
  const oursAt = (path: RawPath): FileVersion | undefined => found.get(path)?.file?.version;
  const firstNames = new Map([...sides.firstRenames].map(([from, to]) => [to, from]));
  const firstOf = (path: RawPath): FileVersion | undefined =>
    start.get(path) ?? start.get(firstNames.get(path) ?? path);
  const merge = (source: RawPath, path: RawPath, old = ancestor.get(source)): Step | "conflict" => {
    const [first, ours, theirs] = [firstOf(source), oursAt(source), result.get(path)];
    if (!isRegular(old) || !isRegular(ours) || !isRegular(theirs)) return "conflict";
    const mode = theirs.mode === old.mode && theirs.mode === (first ?? old).mode ? ours.mode : theirs.mode;
    const before = isRegular(first) && first.id !== old.id ? first.id : undefined;
    return { _tag: "Merge", path, mode, source, start: before, ancestor: old.id, ours: ours.id, theirs: theirs.id };
  };
  const decide = (path: RawPath): Step | "conflict" | "keep" | "edited" => {
    const [ours, theirs] = [oursAt(path), result.get(path)];
    if (same(ours, theirs)) return "keep";
    // Matching `start` after an apply means that the user undid it, and now asks for it again.
    if (same(ours, ancestor.get(path)) || same(ours, start.get(path))) {
      return theirs ? { _tag: "Take", path, mode: theirs.mode } : { _tag: "Remove", path };
    }
    const merged = merge(path, path);
    if (!same(ancestor.get(path), theirs)) return merged;
    // It was applied before, and only a merge can tell whether the user still has it.
    return merged !== "conflict" && isRegular(firstOf(path)) ? merged : "edited";
  };

  const decisions = new Map([...found.keys()].map((path) => [path, decide(path)]));
  const carry = (from: RawPath, to: RawPath, old: FileVersion | undefined): void => {
    const carried = merge(from, to, old);
    decisions.set(to, carried === "conflict" ? "keep" : carried);
    decisions.set(from, carried === "conflict" ? carried : { _tag: "Remove", path: from });
  };
  const hasEdit = (path: RawPath): boolean => ![start, ancestor].some((tree) => same(oursAt(path), tree.get(path)));
  for (const [from, to] of sides.firstRenames) {
    if (!ancestor.has(from) && !oursAt(to) && hasEdit(from)) carry(from, to, start.get(from));
  }
  for (const [from, to] of sides.renames) if (!oursAt(to) && hasEdit(from)) carry(from, to, ancestor.get(from));

  const steps = [...decisions.values()].filter((decision) => typeof decision !== "string");
  const removed = new Set(steps.flatMap((step) => (step._tag === "Remove" ? [step.path] : [])));
  const isBlocked = (path: RawPath): boolean => found.get(path)?.obstacles.some((one) => !removed.has(one)) ?? false;
  const conflicts = [...decisions]
    .filter(([path, decision]) => decision === "conflict" || (typeof decision !== "string" && isBlocked(path)))
    .map(([path]) => path);
  const edited = [...decisions].filter(([, decision]) => decision === "edited").map(([path]) => path);
  return { steps, conflicts, edited };
};
