import { mkdir, readdir, readFile, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InvalidRequest, type RunError } from "@pi-cli-subagent/core";
import { currentOwner, isAlive, newId, Owner } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";
import { hasCode, onDisk, unlessMissing } from "./files.ts";
import { Discarded, readState, type State } from "./state.ts";
import type { Layout } from "./worktree.ts";

/** A run is long, so whoever meets one is refused. Anything else is waited for. */
const Claim = Schema.Struct({ owner: Owner, use: Schema.Literals(["run", "brief"]) });
type Claim = typeof Claim.Type;
const decodeClaim = Schema.decodeUnknownOption(Schema.fromJsonString(Claim));

const RETRY_MS = 50;
const RETRIES = 2400;

/**
 * The lock is a folder with one claim in it. A rename replaces only an empty folder, and a dead owner's claim is
 * removed by its unique name, so two processes that both find it stale cannot both take over.
 */
export const lock = Effect.fnUntraced(function* (
  layout: Layout,
  use: Claim["use"],
): Effect.fn.Return<void, InvalidRequest | RunError | Discarded, Scope.Scope> {
  const name = newId();
  const claim: Claim = { owner: currentOwner(), use };
  yield* Effect.addFinalizer(() => Effect.ignore(withdraw(layout, name)));
  for (let tries = 0; tries < RETRIES; tries++) {
    const result = yield* onDisk("lock the worktree", () => take(layout, name, claim));
    if (result === "taken") return;
    if (result === "gone") return yield* new Discarded();
    if ((yield* holder(layout))?.use === "run") break;
    yield* Effect.sleep(RETRY_MS);
  }
  return yield* new InvalidRequest({
    message: `The worktree ${layout.tree} is in use by a run or another command.`,
    hint: "Wait for it with `subagent wait`, or stop it with `subagent cancel`.",
  });
});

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

const take = async (layout: Layout, name: string, claim: Claim): Promise<"taken" | "held" | "gone"> => {
  const draft = `${layout.lock}-${name}`;
  try {
    await mkdir(draft);
    await writeFile(join(draft, name), JSON.stringify(claim));
  } catch (error) {
    if (hasCode(error, "ENOENT")) return "gone";
    throw error;
  }
  try {
    await rename(draft, layout.lock);
    return "taken";
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (hasCode(error, "ENOTEMPTY", "EEXIST", "EPERM", "ENOENT")) return "held";
    throw error;
  }
};

const withdraw = (layout: Layout, name: string): Effect.Effect<void, RunError> =>
  onDisk("unlock the worktree", async () => {
    await rm(join(layout.lock, name), { force: true });
    // This fails when the next claim is already there. Windows needs it, as it cannot rename over a folder.
    await rmdir(layout.lock).catch(() => {});
  });

/** The live claim, if there is one. It removes any other. */
const holder = Effect.fnUntraced(function* (layout: Layout): Effect.fn.Return<Claim | undefined, RunError> {
  const read = <A>(work: () => Promise<A>): Effect.Effect<A | undefined, RunError> =>
    onDisk("read the worktree's lock", () => unlessMissing(work()));
  const [name = newId()] = (yield* read(() => readdir(layout.lock))) ?? [];
  const claim = Option.getOrUndefined(decodeClaim(yield* read(() => readFile(join(layout.lock, name), "utf8"))));
  if (claim && isAlive(claim.owner)) return claim;
  yield* withdraw(layout, name);
  return undefined;
});
