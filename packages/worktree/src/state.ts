import { readFile, rename, writeFile } from "node:fs/promises";
import { InvalidRequest, type RunError } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { look, onDisk } from "./files.ts";
import type { Layout } from "./worktree.ts";

const ObjectId = Schema.String.check(Schema.isPattern(/^([0-9a-f]{40}|[0-9a-f]{64})$/));

/** A time, by the disk's clock, in which someone other than the agent wrote the tree. `copy` is its creation. */
const Period = Schema.Struct({
  writer: Schema.Literals(["copy", "setup", "check"]),
  from: Schema.Finite,
  to: Schema.Finite,
});
export type Period = typeof Period.Type;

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
  /** What setup created. */
  leftOut: Schema.Array(Schema.String),
  /** The user's `core.hooksPath`, where that is inside their tree. */
  hooks: Schema.NullOr(Schema.String),
});
export type State = typeof State.Type;

/** Stands in for the state while a worktree is being made: such a folder holds no work. */
const Vacant = Schema.Struct({ version: Schema.Literal(1), vacant: Schema.Literal(true) });
export const VACANT: typeof Vacant.Type = { version: 1, vacant: true };

const decode = Schema.decodeUnknownEffect(Schema.fromJsonString(Schema.Union([State, Vacant])));

export class Discarded extends Schema.TaggedError<Discarded>()("Discarded", {}) {}

export const readState = (layout: Layout): Effect.Effect<State, InvalidRequest | Discarded> =>
  onDisk("read it", () =>
    readFile(layout.state, "utf8").catch(async (error) =>
      (await look(layout.discarded)) ? JSON.stringify(VACANT) : Promise.reject(error),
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

/** Writes the state beside its file, and gives the step that puts it in place. That step needs no free space. */
export const draftState = (
  layout: Layout,
  state: State | typeof VACANT,
): Effect.Effect<Effect.Effect<void, RunError>, RunError> => {
  const [what, draft] = ["save the worktree's state", `${layout.state}.new`];
  return Effect.as(
    onDisk(what, () => writeFile(draft, JSON.stringify(state))),
    onDisk(what, () => rename(draft, layout.state)),
  );
};

export const writeState = <S extends State | typeof VACANT>(layout: Layout, state: S): Effect.Effect<S, RunError> =>
  Effect.as(Effect.flatten(draftState(layout, state)), state);
