import * as Effect from "effect/Effect";
import type { Git, GitSteps } from "./error.ts";
import { gitAnswer, gitBytes, gitText } from "./run.ts";
import type { GitOptions } from "./spawn.ts";

export interface GitObject {
  readonly id: string;
  readonly type: string;
  readonly size: number;
}

export const commitOf = (options: GitOptions, revision: string): Git<string | undefined> =>
  // In two steps, because ":/text" would take a suffix for part of its text.
  Effect.flatMap(objectOf(options, revision), (id) =>
    id === undefined ? Effect.undefined : objectOf(options, `${id}^{commit}`),
  );

export const objectOf = (options: GitOptions, revision: string): Git<string | undefined> =>
  Effect.map(gitAnswer(["rev-parse", "--quiet", "--verify", "--end-of-options", revision], options), (id) =>
    id?.startsWith("^") ? undefined : id,
  );

/** The object for each of `names`, such as `COMMIT:PATH`, in order. A link is followed while it stays in its tree. */
export const findObjects = Effect.fnUntraced(function* (
  options: GitOptions,
  names: ReadonlyArray<string>,
): GitSteps<Array<GitObject | undefined>> {
  if (names.length === 0) return [];
  const input = names.map((name) => `${/[\r\n]/.test(name) ? "" : name}\n`).join("");
  const answers = yield* gitText(["cat-file", "--batch-check", "--follow-symlinks"], { ...options, input });
  // A link that leads nowhere, or out of the tree, is answered in two lines.
  const lines = answers.replace(/^(symlink|dangling|loop|notdir) \d+\n.*$/gm, "link").split("\n");
  return names.map((_, at) => {
    const [, id, type = "", size] = /^(\w+) (\w+) (\d+)$/.exec(lines[at] ?? "") ?? [];
    return id === undefined ? undefined : { id, type, size: Number(size) };
  });
});

/** The content of each object, by its id. Together they must fit in git's output limit. */
export const readObjects = Effect.fnUntraced(function* (
  options: GitOptions,
  objects: ReadonlyArray<GitObject>,
): GitSteps<Array<[id: string, content: Buffer]>> {
  if (objects.length === 0) return [];
  const input = objects.map(({ id }) => `${id}\n`).join("");
  const output = yield* gitBytes(["cat-file", "--batch"], { ...options, input });
  let end = -1;
  return objects.map(({ id, size }) => {
    const start = output.indexOf("\n", end + 1) + 1;
    end = start + size;
    return [id, output.subarray(start, end)];
  });
});
