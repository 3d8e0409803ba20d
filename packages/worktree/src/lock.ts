import { mkdir, readdir, readFile, rename, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { unescape as decodeName } from "node:querystring";
import { InvalidRequest, RunError } from "@pi-cli-subagent/core";
import { currentOwner, isAlive, newId, Owner } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";
import { hasCode, look, onDisk, unlessMissing } from "./files.ts";
import { Discarded, readState, type State } from "./state.ts";
import type { Layout } from "./worktree.ts";

/** A run is long, so whoever meets one is refused. Anything else is waited for. */
const Claim = Schema.Struct({ owner: Owner, use: Schema.Literals(["run", "brief"]) });
type Claim = typeof Claim.Type;

const RETRY_MS = 50;
const RETRIES = 2400;

/** `full`: nobody holds it, and the disk has no room to take it. `gone`: the folder that it would be in has gone. */
type Attempt = "taken" | "held" | "full" | "gone";

/**
 * A lock is a folder with one claim in it. A rename replaces only an empty folder, and a dead owner's claim is
 * removed by its unique name, so two processes that both find it stale cannot both take over.
 * The claim is an empty folder whose name says whose it is, so git does not see a lock in the user's tree.
 */
const acquire = Effect.fnUntraced(function* (
  path: string,
  use: Claim["use"],
): Effect.fn.Return<Attempt, RunError, Scope.Scope> {
  const { pid, start } = currentOwner();
  const name = [newId(), use, pid, encodeURIComponent(start)].join("_");
  yield* Effect.addFinalizer(() => Effect.ignore(withdraw(path, name)));
  for (let tries = 0; tries < RETRIES; tries++) {
    const result = yield* onDisk("take a lock", () => take(path, name));
    if (result === "taken" || result === "gone") return result;
    const claim = yield* holder(path);
    if (claim?.use === "run") break;
    if (!claim && result === "full") return result;
    yield* Effect.sleep(RETRY_MS);
  }
  return "held";
});

/** Locks a worktree. On a full disk it gives `full` once nobody else holds the lock, and nobody can take it then. */
export const lockOrWait = Effect.fnUntraced(function* (
  layout: Layout,
  use: Claim["use"],
): Effect.fn.Return<"taken" | "full", InvalidRequest | RunError | Discarded, Scope.Scope> {
  const result = yield* acquire(layout.lock, use);
  if (result === "gone") return yield* new Discarded();
  if (result !== "held") return result;
  return yield* new InvalidRequest({
    message: `The worktree ${layout.tree} is in use by a run or another command.`,
    hint: "Wait for it with `subagent wait`, or stop it with `subagent cancel`.",
  });
});

export const lock = (
  layout: Layout,
  use: Claim["use"],
): Effect.Effect<void, InvalidRequest | RunError | Discarded, Scope.Scope> =>
  Effect.flatMap(lockOrWait(layout, use), (result) =>
    result === "taken"
      ? Effect.void
      : diskFull(layout.tree, "The work is kept there. Free some space, or drop it all with `subagent discard`."),
  );

/** Locks a worktree that must still exist, and reads its state. */
export const hold = (
  layout: Layout,
  use: Claim["use"],
): Effect.Effect<State, InvalidRequest | RunError, Scope.Scope> => {
  const message = `The worktree ${layout.tree} was discarded, and its change with it.`;
  return Effect.andThen(lock(layout, use), readState(layout)).pipe(
    Effect.catchTag("Discarded", () => new InvalidRequest({ message, hint: "Start again with `subagent implement`." })),
  );
};

/** Locks one of the user's repositories. The lock is in its tree, so every path to it and every state folder meet it. */
export const lockRepository = Effect.fnUntraced(function* (
  root: string,
): Effect.fn.Return<void, InvalidRequest | RunError, Scope.Scope> {
  const path = join(root, ".subagent-lock");
  const result = yield* acquire(path, "brief");
  if (result === "full") return yield* diskFull(root, "Nothing was changed. Free some space, and try again.");
  if (result === "taken") return;
  return yield* new InvalidRequest({
    message: result === "gone" ? `The repository ${root} is no longer there.` : `Another apply is writing to ${root}.`,
    hint: `Nothing was changed. Try again${result === "gone" ? "" : `, or delete ${path} if no apply is running`}.`,
  });
});

const diskFull = (folder: string, hint: string): Effect.Effect<never, RunError> =>
  Effect.fail(
    new RunError({ kind: "spawn-failed", message: `There is no space left on the disk of ${folder}.`, hint }),
  );

const take = async (path: string, name: string): Promise<Attempt> => {
  const draft = `${path}-${name}`;
  let hasDraft = false;
  try {
    await mkdir(draft);
    await mkdir(join(draft, name));
    hasDraft = true;
    await rename(draft, path);
    return "taken";
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (hasCode(error, "ENOSPC", "EDQUOT")) return "full";
    if (hasDraft && hasCode(error, "ENOTEMPTY", "EEXIST", "EPERM", "ENOENT")) return "held";
    if (hasCode(error, "ENOENT")) return "gone";
    throw error;
  }
};

const withdraw = (path: string, name: string): Effect.Effect<void, RunError> =>
  onDisk("release a lock", async () => {
    await rm(join(path, name), { recursive: true, force: true });
    // This fails when the next claim is already there. Windows needs it, as it cannot rename over a folder.
    await rmdir(path).catch(() => {});
  });

/** The live claim, if there is one. It removes any other. */
const holder = Effect.fnUntraced(function* (path: string): Effect.fn.Return<Claim | undefined, RunError> {
  const read = <A>(work: () => Promise<A>): Effect.Effect<A | undefined, RunError> =>
    onDisk("read a lock", async () => ((await look(path))?.isDirectory() ? unlessMissing(work()) : undefined));
  const [entry] = (yield* read(() => readdir(path, { withFileTypes: true }))) ?? [];
  const name = entry?.name ?? newId();
  const [, use, pid, start = ""] = name.split("_");
  // Release 0.1 wrote its claim into a file.
  const claim = Option.getOrUndefined(
    entry?.isFile()
      ? Schema.decodeUnknownOption(Schema.fromJsonString(Claim))(yield* read(() => readFile(join(path, name), "utf8")))
      : Schema.decodeUnknownOption(Claim)({ use, owner: { pid: Number(pid), start: decodeName(start) } }),
  );
  if (claim && isAlive(claim.owner)) return claim;
  yield* withdraw(path, name);
  return undefined;
});
