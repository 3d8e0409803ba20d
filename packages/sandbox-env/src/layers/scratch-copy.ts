import { constants, lstatSync } from "node:fs";
import { cp, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Policy, RunError } from "@pi-cli-subagent/core";
import { guardUnavailable, withPublicErrors } from "@pi-cli-subagent/core/internal";
import { toText } from "@pi-cli-subagent/git";
import { onDisk, realPaths } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Context } from "../containment/launch.ts";
import { productDirs } from "../product-dirs.ts";
import { cloneParts, missingIgnored, tryClone } from "./clone.ts";
import { listIgnored } from "./ignored.ts";

/**
 * Makes a scratch tree at `copy`, for a fence with no overlays. Ignored files are only ever cloned. Where they cannot be,
 * it fails: a script that lacks its dependencies would look like a fault in the code.
 */
export const makeScratchCopy = Effect.fnUntraced(function* (
  context: Context,
  policy: Policy,
  origin: string,
  copy: string,
): Effect.fn.Return<void, RunError> {
  const { root, hidden, gitDirs } = policy;
  const refuse = (why: string): RunError =>
    guardUnavailable(
      `A scratch tree is a copy under this fence, and ${why.replace(/\.$/, "")}.`,
      "Leave out --scratch, or use `subagent implement` with --setup.",
    );
  if (gitDirs.length === 0) return yield* refuse("only a git repository is copied");
  const ignored = (yield* listIgnored(context.host, root)).map((path) => join(root, toText(path)));
  const ours = realPaths(Object.values(productDirs(context.host)));
  const skipped = new Set([...ignored, ...hidden.map(({ path }) => path), ...ours, copy]);
  const filter = (path: string): boolean => {
    if (skipped.has(path) || basename(path) === ".git") return false;
    const stats = lstatSync(path);
    return stats.isFile() || stats.isDirectory() || stats.isSymbolicLink();
  };
  const options = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE, filter };
  yield* withPublicErrors(
    onDisk("copy the tree for a scratch run", async () => {
      await cp(root, copy, options);
      await writeFile(join(copy, ".git"), `gitdir: ${gitDirs[0]}\n`);
    }),
  );
  for (const from of new Set([root, origin])) {
    const parts = yield* missingIgnored(context, policy, from, copy);
    if (parts.length === 0) continue;
    yield* Effect.andThen(tryClone(context, from, copy), cloneParts(context, parts, from, copy)).pipe(
      Effect.mapError(({ message }) => refuse(`your ignored files cannot be cloned into it: ${message}`)),
    );
  }
});
