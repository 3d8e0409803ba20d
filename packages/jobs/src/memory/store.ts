// Each dismissal is a file of its own, so that writers need no lock and damage to one loses no other.
import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Sandbox } from "@pi-cli-subagent/core";
import { gitAnswer } from "@pi-cli-subagent/git";
import { DISMISSAL_FORMAT, StoredDismissal } from "@pi-cli-subagent/review/internal";
import { RecordError } from "@pi-cli-subagent/runs";
import { toRecordError, writeJson } from "@pi-cli-subagent/runs/internal";
import {
  decodeText,
  futureRealPath,
  makeFolders,
  objectAt,
  onDisk,
  parseJson,
  pathFrom,
  unlessMissing,
} from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Order from "effect/Order";
import * as Schema from "effect/Schema";
import { stateFolders } from "../stored/folders.ts";
import { repositoryKey } from "./repository.ts";

const SUFFIX = ".json";

export type Problem = Pick<RecordError, "message" | "hint">;

export interface StoredDismissals {
  /** Newest first. */
  readonly dismissals: ReadonlyArray<StoredDismissal>;
  /** Why others could not be read. Those hide nothing. */
  readonly problems: ReadonlyArray<Problem>;
}

const folderOf = (root: string): Effect.Effect<string, never, Sandbox> =>
  Effect.map(stateFolders, ({ dismissals }) => join(dismissals, repositoryKey(root)));

const inStore = <A>(what: string, work: () => A | Promise<A>): Effect.Effect<A, RecordError> =>
  Effect.mapError(onDisk(what, work), toRecordError);

/** With the state folder inside the repository, a change could bring dismissals of its own. */
const refuseIfInChange = Effect.fnUntraced(function* (
  root: string,
  folder: string,
): Effect.fn.Return<void, RecordError, Sandbox> {
  const path = pathFrom(root, futureRealPath(folder));
  if (path === undefined) return;
  const ask = (...args: string[]): Effect.Effect<string | undefined, never, Sandbox> =>
    Effect.orElseSucceed(gitAnswer(args, { cwd: root }), () => undefined);
  const isIgnored = (yield* ask("check-ignore", "--no-index", "--", `./${path}/any${SUFFIX}`)) !== undefined;
  if (isIgnored && (yield* ask("ls-files", "--", `:(literal,icase)${path}`)) === "") return;
  return yield* new RecordError({
    reason: "io",
    message: `No dismissal counts, since ${folder} is part of the repository, where a change could add one.`,
    hint: "Have git ignore that folder and track nothing in it, or set XDG_STATE_HOME to a folder outside.",
  });
});

/** The ids of a repository's dismissals, also of those that cannot be read. */
export const dismissalIds = Effect.fnUntraced(function* (
  root: string,
): Effect.fn.Return<string[], RecordError, Sandbox> {
  const folder = yield* folderOf(root);
  const names = yield* inStore("list the dismissals", () => unlessMissing(readdir(folder)));
  return (names ?? []).filter((name) => name.endsWith(SUFFIX)).map((name) => name.slice(0, -SUFFIX.length));
});

export const readDismissals = Effect.fnUntraced(
  function* (root: string): Effect.fn.Return<StoredDismissals, RecordError, Sandbox> {
    const [folder, ids] = [yield* folderOf(root), yield* dismissalIds(root)];
    if (ids.length > 0) yield* refuseIfInChange(root, folder);
    const dismissals: StoredDismissal[] = [];
    const problems: Problem[] = [];
    for (const id of ids) {
      yield* Effect.match(readDismissal(folder, id), {
        onSuccess: (found) => found && dismissals.push(found),
        onFailure: ({ message, hint }) => problems.push({ message, hint }),
      });
    }
    return { dismissals: dismissals.sort((a, b) => Order.String(b.createdAt, a.createdAt)), problems };
  },
  Effect.catch(({ message, hint }) => Effect.succeed({ dismissals: [], problems: [{ message, hint }] })),
);

/** `undefined` when it has just been undone. */
const readDismissal = Effect.fnUntraced(function* (
  folder: string,
  id: string,
): Effect.fn.Return<StoredDismissal | undefined, Problem> {
  const bytes = yield* inStore(`read dismissal ${id}`, () => unlessMissing(readFile(join(folder, id + SUFFIX))));
  if (bytes === undefined) return undefined;
  const value = parseJson(decodeText(bytes));
  if (Schema.is(StoredDismissal)(value) && value.id === id) return value;
  return yield* Effect.fail(
    Number(objectAt(value).format) > DISMISSAL_FORMAT
      ? {
          message: `Dismissal ${id} was stored by a newer release, so it does not count.`,
          hint: "Upgrade pi-cli-subagent.",
        }
      : {
          message: `Dismissal ${id} is damaged, so it does not count.`,
          hint: `Remove it: subagent dismiss --undo ${id}`,
        },
  );
});

export const writeDismissal = Effect.fnUntraced(function* (
  root: string,
  dismissal: StoredDismissal,
): Effect.fn.Return<void, RecordError, Sandbox> {
  const folder = yield* folderOf(root);
  yield* refuseIfInChange(root, folder);
  yield* inStore("store the dismissal", () => makeFolders(folder));
  yield* Effect.mapError(writeJson(join(folder, dismissal.id + SUFFIX), dismissal), toRecordError);
});

export const removeDismissal = (root: string, id: string): Effect.Effect<void, RecordError, Sandbox> =>
  Effect.flatMap(folderOf(root), (folder) =>
    inStore("remove the dismissal", () => rm(join(folder, id + SUFFIX), { force: true })),
  );
