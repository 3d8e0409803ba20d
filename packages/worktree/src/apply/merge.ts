import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { findObjects, type Git, type GitObject, type GitSteps, git, gitBytes, readObjects } from "@pi-cli-subagent/git";
import { onDisk } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { diskPath, type RawPath } from "../raw-path.ts";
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

type MergeStep = Extract<Step, { _tag: "Merge" }>;

/** git merges one file to a process. More than these at once would only wait for Node to start them. */
const MERGES_AT_ONCE = 4;
const READ_AHEAD_BYTES = 64 * 1024 * 1024;

/** `mergeFile` for each of `steps` that is a merge, by its path. */
export const mergeFiles = Effect.fnUntraced(function* (
  layout: Layout,
  origin: string,
  steps: ReadonlyArray<Step>,
): GitSteps<ReadonlyMap<RawPath, Merged | undefined>> {
  const merges = steps.filter((step) => step._tag === "Merge");
  const ids = merges.flatMap(({ start, ancestor, theirs }) => [...(start ? [start] : []), ancestor, theirs]);
  const blobs = yield* readAhead(layout, [...new Set(ids)]);
  const merged = yield* Effect.forEach(merges, (step) => mergeFile(layout, origin, step, blobs), {
    concurrency: MERGES_AT_ONCE,
  });
  return new Map(merges.map(({ path }, at) => [path, merged[at]]));
});

/** Reads with one git as many of these blobs as fit, smallest first. */
const readAhead = Effect.fnUntraced(function* (
  layout: Layout,
  ids: ReadonlyArray<string>,
): GitSteps<ReadonlyMap<string, Buffer>> {
  const objects = (yield* findObjects(inStore(layout), ids)).filter((object) => object !== undefined);
  const fitting: GitObject[] = [];
  let room = READ_AHEAD_BYTES;
  for (const object of objects.sort((a, b) => a.size - b.size)) {
    room -= object.size;
    if (room >= 0) fitting.push(object);
  }
  return new Map(yield* readObjects(inStore(layout), fitting));
});

/** Merges by line, without any merge driver. `undefined` is a conflict. `blobs` are those that were read already. */
const mergeFile = Effect.fnUntraced(function* (
  layout: Layout,
  origin: string,
  step: MergeStep,
  blobs: ReadonlyMap<string, Buffer> = new Map(),
): GitSteps<Merged | undefined> {
  const blob = (id: string): Git<Buffer> => {
    const known = blobs.get(id);
    return known ? Effect.succeed(known) : gitBytes(["cat-file", "blob", id], inStore(layout));
  };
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

export const mergeBytes = Effect.fnUntraced(function* (
  layout: Layout,
  ours: Buffer,
  ancestor: Buffer,
  theirs: Buffer,
): GitSteps<Buffer | undefined> {
  // Where one side changed only the name or the mode, a binary file merges too.
  if (theirs.equals(ancestor) || theirs.equals(ours)) return ours;
  if (ours.equals(ancestor)) return theirs;
  const sides = { ours, ancestor, theirs };
  return yield* Effect.acquireUseRelease(
    onDisk("prepare a merge", () => {
      mkdirSync(layout.scratch, { recursive: true });
      return mkdtempSync(join(layout.scratch, "merge-"));
    }),
    Effect.fnUntraced(function* (folder) {
      yield* onDisk("prepare a merge", () => {
        for (const [name, content] of Object.entries(sides)) writeFileSync(join(folder, name), content, { flag: "wx" });
      });
      const args = ["merge-file", "-p", "-q", ...Object.keys(sides).map((name) => join(folder, name))];
      const { code, stdout } = yield* git(args, inStore(layout), (code) => code !== null);
      return code === 0 ? stdout : undefined;
    }),
    (folder) => Effect.ignore(onDisk("clear up a merge", () => rmSync(folder, { recursive: true }))),
  );
});
