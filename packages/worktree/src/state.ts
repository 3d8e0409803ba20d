import { readFile, rename } from "node:fs/promises";
import { InvalidRequest } from "@pi-cli-subagent/core";
import { type FileError, lstatIfThere, onDisk, writeAtomic } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type { Layout } from "./worktree.ts";

const ObjectId = Schema.String.check(Schema.isPattern(/^([0-9a-f]{40}|[0-9a-f]{64})$/));

/** A time, by the disk's clock, in which someone other than the agent wrote the tree. `copy` is its creation. */
const Period = Schema.Struct({
  writer: Schema.Literals(["copy", "setup", "check"]),
  from: Schema.Finite,
  to: Schema.Finite,
});
export type Period = typeof Period.Type;

/** Where the user's repository stands. `branch` is `null` on a detached head, and `commit` before the first one. */
const Head = Schema.Struct({ branch: Schema.NullOr(Schema.String), commit: Schema.NullOr(ObjectId) });
export type Head = typeof Head.Type;

const State = Schema.Struct({
  version: Schema.Literal(1),
  /** Who wrote the tree last. It is stored before they start, so that it is right after a kill too. */
  writer: Schema.Literals(["agent", "setup", "check"]),
  /** When setup or the check began, while it is the writer. */
  since: Schema.optionalKey(Schema.Finite),
  periods: Schema.optionalKey(Schema.Array(Period)),
  /** Left-out files that are known to be the agent's own work, whatever folder they are in. */
  edited: Schema.optionalKey(Schema.Array(Schema.String)),
  /** Ignored files that count for the change, since the agent moved a file there. */
  moved: Schema.optionalKey(Schema.Array(Schema.String)),
  /** Once an agent has run, nothing in the tree may run with the network. */
  hasRun: Schema.Boolean,
  /** The commit that the agent started from, and its tree. */
  base: ObjectId,
  start: ObjectId,
  /** The trees that were captured and applied last. */
  result: ObjectId,
  applied: Schema.NullOr(ObjectId),
  /** The tree that was last committed to a branch. The user's files did not get it, so it is no ancestor of theirs. */
  committed: Schema.optionalKey(ObjectId),
  /** The user's head when the worktree was made. */
  startedOn: Schema.optionalKey(Head),
  /** What setup created. */
  leftOut: Schema.Array(Schema.String),
  /** The user's `core.hooksPath`, where that is inside their tree. */
  hooks: Schema.NullOr(Schema.String),
});
export type State = typeof State.Type;

/** Stands in for the state while a worktree is being made: such a folder holds no work. */
const NoState = Schema.Struct({ version: Schema.Literal(1), vacant: Schema.Literal(true) });
export const NO_STATE: typeof NoState.Type = { version: 1, vacant: true };

const decode = Schema.decodeUnknownEffect(Schema.fromJsonString(Schema.Union([State, NoState])));

export class Discarded extends Schema.TaggedError<Discarded>()("Discarded", {}) {}

export const readState = (layout: Layout): Effect.Effect<State, InvalidRequest | Discarded> =>
  onDisk("read it", () =>
    readFile(layout.state, "utf8").catch(async (error) =>
      (await lstatIfThere(layout.discarded)) ? JSON.stringify(NO_STATE) : Promise.reject(error),
    ),
  ).pipe(
    Effect.flatMap(decode),
    Effect.mapError(
      ({ message }) =>
        new InvalidRequest({
          message: `${layout.state} is damaged, or from a newer version. ${message}`,
          hint: `Upgrade, or copy what you need from ${layout.tree} and discard the run.`,
        }),
    ),
    Effect.flatMap((state) => ("vacant" in state ? Effect.fail(new Discarded()) : Effect.succeed(state))),
  );

export const writeState = <S extends State | typeof NO_STATE>(layout: Layout, state: S): Effect.Effect<S, FileError> =>
  Effect.as(writeAtomic(layout.state, JSON.stringify(state)), state);

/** Writes the state beside its file, and gives the step that puts it in place. That step needs no free space. */
export const draftState = (layout: Layout, state: State): Effect.Effect<Effect.Effect<void, FileError>, FileError> => {
  const draft = `${layout.state}.new`;
  const putInPlace = onDisk("save the worktree's state", () => rename(draft, layout.state));
  return Effect.as(writeAtomic(draft, JSON.stringify(state)), putInPlace);
};
