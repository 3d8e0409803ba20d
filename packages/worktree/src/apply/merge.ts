import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { RunError, Sandbox } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { onDisk } from "../files.ts";
import { under } from "../raw-path.ts";
import { type Git, inStore } from "../store.ts";
import type { Layout } from "../worktree.ts";
import type { Step } from "./plan.ts";

export interface Merged {
  readonly content: Buffer;
  /** The user's file has this content already. */
  readonly isOurs: boolean;
}

/** Merges by line, without any merge driver. `undefined` is a conflict. */
export const mergeFile = Effect.fnUntraced(function* (
  layout: Layout,
  origin: string,
  step: Extract<Step, { _tag: "Merge" }>,
): Effect.fn.Return<Merged | undefined, RunError, Sandbox> {
  const blob = (id: string): Git<Buffer> => Effect.map(inStore(layout, ["cat-file", "blob", id]), (git) => git.stdout);
  const ours = yield* onDisk("read your file", () => readFile(under(origin, step.source)));
  // Where one side changed only the name or the mode, a binary file merges too.
  if (step.theirs === step.ancestor || step.theirs === step.ours) return { content: ours, isOurs: true };
  const theirs = yield* blob(step.theirs);
  if (step.ours === step.ancestor) return { content: theirs, isOurs: false };

  const sides = { ours, ancestor: yield* blob(step.ancestor), theirs };
  yield* onDisk("prepare a merge", async () => {
    await mkdir(layout.scratch, { recursive: true });
    for (const [name, content] of Object.entries(sides)) await writeFile(join(layout.scratch, name), content);
  });
  const paths = Object.keys(sides).map((name) => join(layout.scratch, name));
  const { code, stdout } = yield* inStore(layout, ["merge-file", "-p", "-q", ...paths], {
    accepts: (code) => code !== null,
  });
  return code === 0 ? { content: stdout, isOurs: stdout.equals(ours) } : undefined;
});
