import { join } from "node:path";
import type { InvalidRequest } from "@pi-cli-subagent/core";
import { commitOf, type GitSteps } from "@pi-cli-subagent/git";
import { makeFolders } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { openRepository } from "../change/repository.ts";
import { checkOut, createSnapshot, onSnapshotDisk } from "../change/snapshot.ts";
import type { ReviewSubject } from "../subject.ts";

/** Makes a snapshot of the version before the change in `folder`, which the caller removes. */
export const checkOutBase = Effect.fnUntraced(function* (
  subject: ReviewSubject,
  base: string,
  folder: string,
): GitSteps<void, InvalidRequest> {
  const repository = yield* openRepository(subject.root);
  // The commit that a write run started from is only in the review's own snapshot.
  const more = (yield* commitOf(repository.user, base)) ? [] : [join(subject.folder, ".git/objects")];
  yield* onSnapshotDisk(async () => makeFolders(folder));
  const snapshot = yield* createSnapshot({ ...repository, objects: [...repository.objects, ...more] }, folder, base);
  yield* checkOut(snapshot, subject.hidden);
});
