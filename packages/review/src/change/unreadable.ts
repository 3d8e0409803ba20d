import { isUtf8 } from "node:buffer";
import { filtersOf, findObjects, type Git, type GitObject, type GitSteps, readObjects } from "@pi-cli-subagent/git";
import * as Effect from "effect/Effect";
import type { ChangedFile, LeftOut } from "../subject.ts";
import type { Snapshot } from "./snapshot.ts";

/** A larger file is taken for the binary that git says it is. */
const MAX_FILE_BYTES = 8 * 1024 * 1024;

export interface ChangedBlob {
  readonly file: ChangedFile;
  /** Of the new content; `undefined` for a file that was only deleted, moved or given another mode. */
  readonly id: string | undefined;
}

/** The files that git calls binary, and that a reviewer would pass over like a picture, though they may hold code. */
export const findUnreadable = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  changed: ReadonlyArray<ChangedBlob>,
): GitSteps<LeftOut[]> {
  const binaries = changed.flatMap(({ file, id }) => (file.kind === "binary" && id ? [{ file, id }] : []));
  const [paths, ids] = [binaries.map(({ file }) => file.path), binaries.map(({ id }) => id)];
  const filters = yield* filtersOf(paths, snapshot.onUserFiles, ["--cached"]);
  const objects = yield* findObjects(snapshot.own, ids);

  const textIds = new Set<string>();
  const small = objects.flatMap((object) => (object && object.size <= MAX_FILE_BYTES ? [object] : []));
  for (const batch of inBatches(small)) {
    for (const [id, bytes] of yield* readObjects(snapshot.own, batch)) if (isText(bytes)) textIds.add(id);
  }
  return binaries.flatMap(({ file: { path }, id }): LeftOut[] => {
    if ((filters.get(path) ?? "lfs") !== "lfs") return [{ path, reason: "filtered" }];
    return textIds.has(id) ? [{ path, reason: "binary-text" }] : [];
  });
});

const inBatches = (objects: ReadonlyArray<GitObject>): GitObject[][] => {
  const batches: GitObject[][] = [];
  let room = -1;
  for (const object of objects) {
    if (object.size > room) {
      batches.push([]);
      room = MAX_FILE_BYTES;
    }
    batches.at(-1)?.push(object);
    room -= object.size;
  }
  return batches;
};

/** UTF-16 with its byte order mark, or text with NULs in it. */
const isText = (bytes: Buffer): boolean => {
  if (!bytes.includes(0)) return false;
  if (["fffe", "feff"].includes(bytes.toString("hex", 0, 2))) return true;
  if (!isUtf8(bytes)) return false;
  const rest = bytes.toString("latin1").replaceAll("\0", "");
  return rest !== "" && rest.length * 2 >= bytes.length && !/[^\t-\r -\xff]/.test(rest);
};

/** A snapshot holds only pointers to LFS files. Like a picture, such a file stays in the change. */
export const findLfsPointers = (snapshot: Snapshot, files: ReadonlyArray<ChangedFile>): Git<LeftOut[]> => {
  const paths = files.flatMap(({ path, change }) => (change === "deleted" ? [] : path));
  return Effect.map(filtersOf(paths, snapshot.onUserFiles, ["--cached"]), (filters) =>
    [...filters].flatMap(([path, name]): LeftOut[] => (name === "lfs" ? [{ path, reason: "filtered" }] : [])),
  );
};
