import { lutimes } from "node:fs/promises";
import type { Warning } from "@pi-cli-subagent/core";
import type { GitSteps } from "@pi-cli-subagent/git";
import { lstatIfThere, onDisk, unlessMissing } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Captured } from "../capture/classify.ts";
import { childrenOf, type Entry } from "../capture/scan.ts";
import { setAside } from "../left-out/set-aside.ts";
import { writerOf } from "../left-out/writers.ts";
import { diskPath, nameList, toText } from "../raw-path.ts";
import type { State } from "../state.ts";
import { compareTrees } from "../store.ts";
import { type Layout, layoutOf, type Worktree } from "../worktree.ts";

/** Makes the tree one in which a green check is about the change alone, and warns of what it cannot make so. */
export const prepareForCheck = Effect.fnUntraced(function* (
  worktree: Worktree,
  captured: Captured,
): GitSteps<ReadonlyArray<Warning>> {
  const layout = layoutOf(worktree);
  const { state, files, skipped } = captured;
  const changed = yield* compareTrees(layout, state.start, state.result);
  yield* setAside(worktree, captured);
  const altered = yield* onDisk("prepare the worktree for the check", async () => {
    // The user may have built their own tree since the agent wrote, and a build tool would take those products as fresh.
    const now = new Date();
    for (const { path } of changed)
      if (files.has(path)) await unlessMissing(lutimes(diskPath(layout.tree, path), now, now));
    const names: string[] = [];
    for (const entry of skipped) {
      if (await isAltered(layout, state, entry)) names.push(toText(entry.path));
    }
    return names;
  });
  if (altered.length === 0) return [];
  const message = `The check sees what the agent wrote in ${nameList(altered)}, which \`apply\` does not bring.`;
  return [{ kind: "check-not-fresh", message }];
});

/** Whether the agent wrote, added or removed anything here that is still in the tree and is no part of the change. */
const isAltered = async (layout: Layout, state: State, { path }: Entry): Promise<boolean> => {
  const stats = await lstatIfThere(diskPath(layout.tree, path));
  if (!stats || state.moved?.includes(path)) return false;
  const holdsMoved = state.moved?.some((file) => file.startsWith(`${path}/`));
  if (!holdsMoved && writerOf(state, stats) === "agent") return true;
  if (!stats.isDirectory()) return false;
  const children = await childrenOf(layout, path).catch(() => undefined);
  for (const child of children ?? []) if (await isAltered(layout, state, child)) return true;
  return children === undefined;
};
