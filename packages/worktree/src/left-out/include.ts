import { isAbsolute, join, resolve } from "node:path";
import { InvalidRequest } from "@pi-cli-subagent/core";
import { type GitSteps, isUnder } from "@pi-cli-subagent/git";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { type CaptureError, capture } from "../capture/capture.ts";
import type { Captured } from "../capture/classify.ts";
import { withCaptureDeadline } from "../capture/limits.ts";
import { recordWithinLimit } from "../capture/record.ts";
import { isReserved } from "../capture/scan.ts";
import { nameList, rawPathFrom, toText } from "../raw-path.ts";
import type { State } from "../state.ts";
import { listTree } from "../store.ts";
import { layoutOf, type Worktree } from "../worktree.ts";
import { isSelected, summarize } from "./find.ts";

export interface ChangeOptions {
  /** Left-out files or folders to take in, from the top of the repository. "." is all of them but build output. */
  readonly includeIgnored?: ReadonlyArray<string> | undefined;
}

/** Captures, and adds the left-out files that were asked for to the result. That result is not stored. */
export const captureIncluding = Effect.fnUntraced(function* (
  worktree: Worktree,
  before: State,
  { includeIgnored = [] }: ChangeOptions,
): GitSteps<Captured, CaptureError | InvalidRequest> {
  const captured = yield* capture(worktree, before, { opensCaches: includeIgnored.length > 0 });
  if (includeIgnored.length === 0) return captured;
  const { state, leftOut } = captured;
  const layout = layoutOf(worktree);
  const refuse = (path: string, problem: string, hint: string): InvalidRequest =>
    new InvalidRequest({ message: `Cannot include "${oneLine(path, 200)}": ${problem}.`, hint });

  const wanted = yield* Effect.forEach(includeIgnored, (typed) => {
    const roots = typed === "" ? [] : isAbsolute(typed) ? [layout.tree, worktree.origin] : [layout.tree];
    const [path] = roots.flatMap((root) => rawPathFrom(root, resolve(root, typed)) ?? []);
    // A path in the change is fine too: an earlier apply took it in, and the same command can be repeated.
    const paths = [...captured.files.keys(), ...leftOut.map((file) => file.path)];
    if (path === "" || (path !== undefined && paths.some((one) => isUnder(one, [path])))) return Effect.succeed(path);
    const names = summarize(leftOut).map((entry) => entry.path);
    const choices = names.length === 0 ? "Nothing was left out." : `Left out: ${nameList(names)}`;
    return Effect.fail(
      refuse(typed, "the agent wrote no such file", `Give a path from the top of the repository. ${choices}`),
    );
  });
  const selected = new Map(
    leftOut
      .filter((file) => file.reason !== "name" && !file.stats.isDirectory())
      .filter((file) => wanted.some((path) => isSelected(file, path)))
      .map(({ path, stats }) => [path, stats]),
  );

  const files = new Map([...captured.files, ...selected]);
  const result = yield* withCaptureDeadline(layout, recordWithinLimit(layout, state.start, files));
  const recorded = yield* listTree(layout, result);
  const rest = leftOut
    .filter(({ path }) => !selected.has(path) || !recorded.has(path))
    .map((file) => (selected.has(file.path) ? { ...file, reason: "name" as const } : file));
  const refused = rest.find(
    ({ path, group, reason }) => reason === "name" && wanted.includes(isReserved(group) ? group : path),
  );
  if (refused) {
    const path = toText(isReserved(refused.group) ? refused.group : refused.path);
    return yield* refuse(
      path,
      "git refuses that name",
      `Copy it by hand from ${oneLine(join(layout.tree, path), 1000)}`,
    );
  }
  return { ...captured, state: { ...state, result }, files, leftOut: rest };
});
