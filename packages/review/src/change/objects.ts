import type { RunError, Sandbox } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { gitBytes, gitText } from "./run-git.ts";
import type { Snapshot } from "./snapshot.ts";

export interface GitObject {
  readonly id: string;
  readonly type: string;
  readonly size: number;
}

/** The object for each of `names`, such as `COMMIT:PATH`, in order. A link is followed while it stays in its tree. */
export const findObjects = Effect.fnUntraced(function* (
  { own }: Snapshot,
  names: ReadonlyArray<string>,
): Effect.fn.Return<Array<GitObject | undefined>, RunError, Sandbox> {
  if (names.length === 0) return [];
  const input = names.map((name) => `${/[\r\n]/.test(name) ? "" : name}\n`).join("");
  const answers = yield* gitText(["cat-file", "--batch-check", "--follow-symlinks"], { ...own, input });
  // A link that leads nowhere, or out of the tree, is answered in two lines.
  const lines = answers.replace(/^(symlink|dangling|loop|notdir) \d+\n.*$/gm, "link").split("\n");
  return names.map((_, at) => {
    const [, id, type = "", size] = /^(\w+) (\w+) (\d+)$/.exec(lines[at] ?? "") ?? [];
    return id === undefined ? undefined : { id, type, size: Number(size) };
  });
});

/** The content of each object, in order. Together they must fit in git's output limit. */
export const readObjects = Effect.fnUntraced(function* (
  { own }: Snapshot,
  objects: ReadonlyArray<GitObject>,
): Effect.fn.Return<Buffer[], RunError, Sandbox> {
  if (objects.length === 0) return [];
  const output = yield* gitBytes(["cat-file", "--batch"], {
    ...own,
    input: objects.map(({ id }) => `${id}\n`).join(""),
  });
  let end = -1;
  return objects.map(({ size }) => {
    const start = output.indexOf("\n", end + 1) + 1;
    end = start + size;
    return output.subarray(start, end);
  });
});
