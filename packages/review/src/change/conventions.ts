import { posix } from "node:path";
import type { Document } from "@pi-cli-subagent/core";
import {
  findObjects,
  type Git,
  type GitObject,
  type GitSteps,
  gitFields,
  isUnder,
  parentsOf,
  readObjects,
  treeEntry,
} from "@pi-cli-subagent/git";
import { type ConventionFile, gatherConventions } from "@pi-cli-subagent/sandbox-env/internal";
import { decodeText } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Order from "effect/Order";
import type { Snapshot } from "./snapshot.ts";

const MAX_BYTES = 128 * 1024;
/** More might not fit on a command line, so the whole tree is listed instead. */
const MAX_PATHSPECS = 100;
/** Rules that only reviewers get. */
export const REVIEW_RULES = "REVIEW.md";

/** The instructions that `base` holds in every folder above one of `paths`, outermost first. */
export const conventionsAt = Effect.fnUntraced(function* (
  { own }: Snapshot,
  base: string,
  paths: ReadonlyArray<string>,
  hidden: ReadonlyArray<string>,
): GitSteps<Document[]> {
  // Hidden files are recognised by their object id, which also catches a link to one.
  const places = hidden.length > MAX_PATHSPECS ? [] : hidden.map((path) => `./${path}`);
  const tree = hidden.length === 0 ? [] : yield* gitFields(["ls-tree", "-r", "-z", base, "--", ...places], own);
  const secrets = new Set(tree.map(treeEntry).flatMap(({ path, id }) => (isUnder(path, hidden) ? [id] : [])));
  const find = (names: ReadonlyArray<string>, type: string): Git<Array<GitObject & { name: string }>> => {
    const revisions = names.map((name) => `${base}:${name}`);
    return Effect.map(findObjects(own, revisions), (objects) =>
      objects.flatMap((object, at) => (object?.type === type ? [{ ...object, name: names[at] ?? "" }] : [])),
    );
  };
  const texts = new Map<string, string | undefined>();
  const seen = new Set<string>();
  let room = MAX_BYTES;

  const read = Effect.fnUntraced(function* (names: ReadonlyArray<string>) {
    const blobs = (yield* find(names, "blob")).filter(({ id }) => !secrets.has(id));
    const fitting: GitObject[] = [];
    for (const blob of blobs) {
      if (texts.has(blob.id) || blob.size > room) continue;
      room -= blob.size;
      texts.set(blob.id, undefined);
      fitting.push(blob);
    }
    for (const [id, bytes] of yield* readObjects(own, fitting)) texts.set(id, decodeText(bytes));
    return blobs.map(({ id, name }): ConventionFile => {
      const shown = texts.has(id) ? texts.get(id) : `(Too long to include. Read it with: git cat-file blob ${id})`;
      const isNew = !seen.has(id) && seen.add(id);
      return { name, text: texts.get(id) ?? "", shown: isNew ? shown : undefined };
    });
  });

  const list = Effect.fnUntraced(function* (folders: ReadonlyArray<string>) {
    const files: string[][] = [];
    for (const { id, name } of yield* find(folders, "tree")) {
      const inside = yield* gitFields(["ls-tree", "-r", "-z", "--name-only", id], own);
      files.push(inside.map((file) => posix.join(name, file)));
    }
    return files.flat();
  });

  const depthOf = (folder: string): number => (folder === "" ? 0 : folder.split("/").length);
  const folders = [...new Set(["", ...paths.flatMap(parentsOf)])].sort(
    (a, b) => depthOf(a) - depthOf(b) || Order.String(a, b),
  );
  return yield* gatherConventions(folders, { read, list }, [REVIEW_RULES]);
});
