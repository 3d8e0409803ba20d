import { mkdir, readdir, readFile, rename, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { unescape as decodeName } from "node:querystring";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";
import { hasCode, parseJson, unlessMissing } from "../attempt.ts";
import { type FileError, onDisk } from "../files/error.ts";
import { lstatIfThere, removeTree } from "../files/remove-tree.ts";
import { newId } from "../id.ts";
import { currentOwner, isAlive, Owner } from "./owner.ts";

/** Whoever finds a lock held for a `run` gives up at once, since a run is long. A `brief` holder is waited for. */
const LockUse = Schema.Literals(["run", "brief"]);
export type LockUse = typeof LockUse.Type;

const Claim = Schema.Struct({ owner: Owner, use: LockUse });
type Claim = typeof Claim.Type;

const RETRY_MS = 50;
const RETRIES = 2400;

/** `full`: nobody holds it, and the disk has no room to take it. `gone`: the folder that it would be in has gone. */
export type LockResult = "taken" | "held" | "full" | "gone";

/**
 * Tries to take the lock at `path`, and holds it until the scope closes.
 *
 * A lock is a folder with one claim in it. A rename replaces only an empty folder, and a dead owner's claim is
 * removed by its unique name, so two processes that both find it stale cannot both take over.
 * The claim is an empty folder whose name says whose it is, so git does not see a lock in the user's tree.
 */
export const acquireLock = Effect.fnUntraced(function* (
  path: string,
  use: LockUse,
): Effect.fn.Return<LockResult, FileError, Scope.Scope> {
  const { pid, start } = currentOwner();
  const name = [newId(), use, pid, encodeURIComponent(start)].join("_");
  yield* Effect.addFinalizer(() => Effect.ignore(onDisk("release a lock", () => removeClaim(path, name))));
  for (let tries = 0; tries < RETRIES; tries++) {
    const result = yield* onDisk("take a lock", () => placeClaim(path, name));
    if (result === "taken" || result === "gone") return result;
    const claim = yield* onDisk("read a lock", () => liveClaim(path));
    if (claim?.use === "run") break;
    if (!claim && result === "full") return result;
    yield* Effect.sleep(RETRY_MS);
  }
  return "held";
});

const placeClaim = async (path: string, name: string): Promise<LockResult> => {
  const draft = `${path}-${name}`;
  let hasDraft = false;
  try {
    await mkdir(draft);
    await mkdir(join(draft, name));
    hasDraft = true;
    await rename(draft, path);
    return "taken";
  } catch (error) {
    await removeTree(draft);
    if (hasCode(error, "ENOSPC", "EDQUOT")) return "full";
    if (hasDraft && hasCode(error, "ENOTEMPTY", "EEXIST", "EPERM", "ENOENT")) return "held";
    if (hasCode(error, "ENOENT")) return "gone";
    throw error;
  }
};

const removeClaim = async (path: string, name: string): Promise<void> => {
  await removeTree(join(path, name));
  // This fails when the next claim is already there. Windows needs it, as it cannot rename over a folder.
  await rmdir(path).catch(() => {});
};

/** Reads the claim, and removes it if it is damaged or its owner has ended. */
const liveClaim = async (path: string): Promise<Claim | undefined> => {
  const isFolder = (await lstatIfThere(path))?.isDirectory();
  const [entry] = (isFolder && (await unlessMissing(readdir(path, { withFileTypes: true })))) || [];
  const name = entry?.name ?? newId();
  const [, use, pid, start = ""] = name.split("_");
  // Release 0.1 wrote its claim into a file.
  const stored = entry?.isFile()
    ? parseJson(await unlessMissing(readFile(join(path, name), "utf8")))
    : { use, owner: { pid: Number(pid), start: decodeName(start) } };
  if (Schema.is(Claim)(stored) && isAlive(stored.owner)) return stored;
  await removeClaim(path, name);
  return undefined;
};
