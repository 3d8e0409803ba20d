import { readFile, rename, writeFile } from "node:fs/promises";
import { InvalidRequest, type RunError } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { onDisk } from "./files.ts";
import type { Layout } from "./worktree.ts";

const ObjectId = Schema.String.check(Schema.isPattern(/^([0-9a-f]{40}|[0-9a-f]{64})$/));

const State = Schema.Struct({
  version: Schema.Literal(1),
  /** Who wrote the tree last. It is stored before they start, so that it is right after a kill too. */
  writer: Schema.Literals(["agent", "setup", "check"]),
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

/** Stands in for the state while a worktree is being made or removed: such a folder holds no work. */
const Vacant = Schema.Struct({ version: Schema.Literal(1), vacant: Schema.Literal(true) });
export const VACANT: typeof Vacant.Type = { version: 1, vacant: true };

const decode = Schema.decodeUnknownEffect(Schema.fromJsonString(Schema.Union([State, Vacant])));

export class Discarded extends Schema.TaggedError<Discarded>()("Discarded", {}) {}

export const readState = (layout: Layout): Effect.Effect<State, InvalidRequest | Discarded> =>
  onDisk("read it", () => readFile(layout.state, "utf8")).pipe(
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

export const writeState = <S extends State | typeof VACANT>(layout: Layout, state: S): Effect.Effect<S, RunError> =>
  onDisk("save the worktree's state", async () => {
    await writeFile(`${layout.state}.new`, JSON.stringify(state));
    await rename(`${layout.state}.new`, layout.state);
    return state;
  });
