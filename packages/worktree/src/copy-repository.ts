import { join } from "node:path";
import { type InvalidRequest, type Policy, Sandbox } from "@pi-cli-subagent/core";
import { type GitSteps, gitFields, hasParentIn, indexEntry, MODE } from "@pi-cli-subagent/git";
import { onDisk } from "@pi-cli-subagent/system";
import * as Arr from "effect/Array";
import type * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import * as Stream from "effect/Stream";
import { addToIndex } from "./capture/record.ts";
import { copier, type Kind } from "./copy-file.ts";
import { copyObjects } from "./copy-objects.ts";
import { pathsInput, type RawPath, rawPathFrom, toText } from "./raw-path.ts";
import { inRepository } from "./store.ts";
import type { Layout } from "./worktree.ts";

/** Small files are copied on this thread, so the rest of the process gets a turn after this many. */
const BATCH = 128;

/**
 * Copies a repository's tracked and untracked files byte for byte, so that no filter has to run, and adds the copies to
 * the store's index. A submodule or another repository inside it becomes ordinary files. `prefix` is the way to one.
 */
export const copyRepository = Effect.fnUntraced(function* (
  layout: Layout,
  { root, hidden }: Pick<Policy, "root" | "hidden">,
  prefix: RawPath = "",
): GitSteps<void, InvalidRequest> {
  const { paths, blobs } = yield* listVisible(root, hidden);
  const copy = copier(root, join(layout.tree, toText(prefix)));
  const repositories: RawPath[] = [];
  const copied = yield* Queue.unbounded<Uint8Array, Cause.Done>();

  const copyFiles = Effect.gen(function* () {
    for (const batch of Arr.chunksOf(paths, BATCH)) {
      const kinds = yield* onDisk("copy your files", () => {
        const copies = batch.map(async (path) => copy(path));
        return Promise.allSettled(copies).then(() => Promise.all(copies));
      });
      const ofKind = (kind: Kind): RawPath[] => batch.filter((_, at) => kinds[at] === kind);
      repositories.push(...ofKind("repository"));
      yield* Queue.offer(copied, pathsInput(ofKind("file").map((path) => prefix + path)));
      yield* Effect.yieldNow;
    }
    yield* Queue.end(copied);
  });
  // git reads the first copies while we make the later ones.
  const record = Effect.andThen(copyObjects(layout, root, blobs), addToIndex(layout, Stream.fromQueue(copied)));
  yield* Effect.all([record, copyFiles], { concurrency: 2 });

  const sandbox = yield* Sandbox;
  for (const path of repositories) {
    const cwd = join(root, toText(path));
    const inner = yield* sandbox.policy({ cwd });
    if (inner.root !== cwd) continue;
    yield* copyRepository(layout, { root: cwd, hidden: [...hidden, ...inner.hidden] }, `${prefix}${path}/`);
  }
});

interface Listed {
  /** In the index's order, in which git adds files fastest. */
  readonly paths: ReadonlyArray<RawPath>;
  /** What is staged for those of them that git has checked out. */
  readonly blobs: ReadonlyArray<string>;
}

const listVisible = Effect.fnUntraced(function* (root: string, hidden: Policy["hidden"]): GitSteps<Listed> {
  const list = ["ls-files", "-z", "-t", "--stage", "--cached", "--others", "--exclude-standard"];
  const secrets = new Set(hidden.flatMap(({ path }) => rawPathFrom(root, path) ?? []));
  const paths: RawPath[] = [];
  const blobs: string[] = [];
  for (const field of yield* gitFields(list, inRepository(root), "latin1")) {
    const entry = field.startsWith("? ") ? undefined : indexEntry(field);
    const path = entry?.path ?? field.slice(2).replace(/\/$/, "");
    if (secrets.has(path) || hasParentIn(path, secrets)) continue;
    paths.push(path);
    if (entry?.tag === "H" && entry.mode !== MODE.submodule) blobs.push(entry.id);
  }
  // A file with a merge conflict is listed once for each side.
  return { paths: paths.sort().filter((path, at) => path !== paths[at - 1]), blobs };
});
