import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Git, type GitSteps, git, gitBytes } from "@pi-cli-subagent/git";
import { onDisk } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { diskPath } from "../raw-path.ts";
import { inStore } from "../store.ts";
import type { Layout } from "../worktree.ts";
import type { Step } from "./plan.ts";

interface Merged {
  readonly content: Buffer;
  /** The user's file has this content already. */
  readonly isOurs: boolean;
  /** The user has rewritten lines that an earlier apply brought, and their version stays. */
  readonly isEdited: boolean;
}

/** Merges by line, without any merge driver. `undefined` is a conflict. */
export const mergeFile = Effect.fnUntraced(function* (
  layout: Layout,
  origin: string,
  step: Extract<Step, { _tag: "Merge" }>,
): GitSteps<Merged | undefined> {
  const blob = (id: string): Git<Buffer> => gitBytes(["cat-file", "blob", id], inStore(layout));
  const ours = yield* onDisk("read your file", () => readFile(diskPath(origin, step.source)));
  const merged = (content: Buffer | undefined, isEdited = false): Merged | undefined =>
    content && { content, isOurs: content.equals(ours), isEdited };
  if (step.theirs === step.ours || (step.theirs === step.ancestor && !step.start)) return merged(ours);
  const [ancestor, theirs] = [yield* blob(step.ancestor), yield* blob(step.theirs)];
  if (!step.start) return merged(yield* mergeBytes(layout, ours, ancestor, theirs));

  // The user may have undone the earlier apply, so that goes in again before the agent's later work.
  const start = yield* blob(step.start);
  const reapplied = yield* mergeBytes(layout, ours, start, ancestor);
  const stepwise = yield* mergeBytes(layout, reapplied ?? ours, ancestor, theirs);
  if (reapplied && stepwise) return merged(stepwise);
  return stepwise ? merged(stepwise, true) : merged(yield* mergeBytes(layout, ours, start, theirs));
});

const mergeBytes = Effect.fnUntraced(function* (
  layout: Layout,
  ours: Buffer,
  ancestor: Buffer,
  theirs: Buffer,
): GitSteps<Buffer | undefined> {
  // Where one side changed only the name or the mode, a binary file merges too.
  if (theirs.equals(ancestor) || theirs.equals(ours)) return ours;
  if (ours.equals(ancestor)) return theirs;
  const sides = { ours, ancestor, theirs };
  yield* onDisk("prepare a merge", async () => {
    await mkdir(layout.scratch, { recursive: true });
    for (const [name, content] of Object.entries(sides)) await writeFile(join(layout.scratch, name), content);
  });
  const paths = Object.keys(sides).map((name) => join(layout.scratch, name));
  const { code, stdout } = yield* git(["merge-file", "-p", "-q", ...paths], inStore(layout), (code) => code !== null);
  return code === 0 ? stdout : undefined;
});
