import { constants, lstatSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Host, Policy } from "@pi-cli-subagent/core";
import {
  attempt,
  type FileError,
  fileError,
  isPlainPath,
  isWithin,
  mayAccess,
  newId,
  onDisk,
  pathVariable,
  realPath,
  realPaths,
} from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { productDirs } from "../product-dirs.ts";
import { createLease, type Lease, release, releaseAbandoned } from "./lease.ts";

/** Claude Code's sandbox does not start under a `TMPDIR` of much over 72 bytes, and a run's own part takes 22. */
const TMP_PARENT_BYTES = 42;

const tmpParents = (host: Host): ReadonlyArray<string> => {
  const isWindows = host.platform === "win32";
  const named = (isWindows ? ["TEMP", "TMP"] : ["TMPDIR"]).flatMap((name) => pathVariable(host, name) ?? []);
  const usual = isWindows ? [join(host.home, "AppData/Local/Temp")] : ["/tmp", "/var/tmp"];
  const all = realPaths([...named, ...usual]).filter((folder) => mayAccess(folder, constants.W_OK | constants.X_OK));
  if (isWindows) return all;
  const short = all.filter((folder) => Buffer.byteLength(folder) <= TMP_PARENT_BYTES);
  // The CLIs put their temporary folder into scripts, globs and socket addresses, not always with quotes.
  return [...short.filter(isPlainPath), ...short, ...all];
};

/** Another user may have taken a name that is known in advance, or made it a link. */
const makeOwnFolder = (path: string): boolean =>
  attempt(() => {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    const stats = lstatSync(path);
    const uid = process.getuid?.();
    const isPrivate = uid === undefined || (stats.uid === uid && (stats.mode & 0o077) === 0);
    return stats.isDirectory() && isPrivate && mayAccess(path, constants.W_OK);
  }) ?? false;

/**
 * The folder that holds every run's private one, made now so that it can be masked. It does not follow `TMPDIR`,
 * which differs between a shell and an MCP server, unless the state folder cannot be written.
 */
export const privateParent = (host: Host): string | undefined => {
  const usual = join(productDirs(host).state, "private");
  if (makeOwnFolder(usual)) return realPath(usual);
  return tmpParents(host)
    .map((folder) => join(folder, `subagent-${process.getuid?.() ?? "private"}`))
    .find(makeOwnFolder);
};

/** Makes a run's two folders, which end with the scope, and removes those of hosts that were killed. */
export const runFolders = Effect.fnUntraced(function* (
  host: Host,
  policy: Policy,
): Effect.fn.Return<Lease, FileError, Scope.Scope> {
  const what = "make the run's temporary folders";
  const hint = "Set TMPDIR and XDG_STATE_HOME to folders that you can write, with space left.";
  const parent = privateParent(host);
  const parents = tmpParents(host);
  const taken = [...policy.readOnly, ...policy.writable, ...policy.hidden.map(({ path }) => path)];
  const tmpParent = parents.find((folder) => !taken.some((tree) => isWithin(tree, folder))) ?? parents[0];
  if (parent === undefined || tmpParent === undefined)
    return yield* fileError(what, hint)("no place for them can be written.");
  yield* releaseAbandoned(parent);

  const id = newId();
  const lease: Lease = { privateDir: join(parent, id), tmpDir: join(tmpParent, `subagent-${id}`) };
  yield* Effect.addFinalizer(() => release(lease));
  yield* onDisk(what, () => createLease(lease), hint);
  return lease;
});
