import { type Entry, RecordError, type RunRecord } from "@pi-cli-subagent/runs";
import type { Worktree } from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import * as Struct from "effect/Struct";
import { MaxTokens, PerRun } from "../call/settings.ts";

/** What a follow-up takes over from its parent's call. What the settings gave, it asks the settings for again. */
const Inherited = Schema.Struct({
  ...Struct.pick(PerRun.fields, [
    "maxCost",
    "login",
    "passEnv",
    "allowHosts",
    "allowRead",
    "web",
    "containment",
    "scratch",
  ]),
  maxTokens: MaxTokens,
});

/** What a record keeps beyond its request. It is part of the stored format. */
export interface Notes {
  readonly call: typeof Inherited.Type;
  readonly worktree?: Worktree | undefined;
  readonly setup?: string | undefined;
  /** Only the check that a call gave, or "off". */
  readonly check?: string | undefined;
}

export const inheritedFrom = (call: Notes["call"]): Notes["call"] => Struct.pick(call, Struct.keys(Inherited.fields));

/** Decodes a part of a record whose schema belongs to a package that loads late. */
export const decodeStored = <A>(
  entry: Entry,
  schema: Schema.Codec<A, unknown>,
  value: unknown,
): Effect.Effect<A, RecordError> =>
  Effect.mapError(
    Schema.decodeUnknownEffect(schema)(value),
    () =>
      new RecordError({
        reason: "corrupt",
        message: `The record of run ${entry.id} is damaged: its notes cannot be read.`,
        hint: `To be rid of it, delete ${entry.folder}`,
      }),
  );

export const notesOf = Effect.fnUntraced(function* ({
  entry,
  stored: { notes },
}: Pick<RunRecord, "entry" | "stored">): Effect.fn.Return<Notes, RecordError> {
  const Text = Schema.optional(Schema.String);
  const plain = yield* decodeStored(entry, Schema.Struct({ call: Inherited, setup: Text, check: Text }), notes);
  if (notes.worktree === undefined) return plain;
  const { Worktree } = yield* Effect.promise(() => import("@pi-cli-subagent/worktree"));
  return { ...plain, worktree: yield* decodeStored(entry, Worktree, notes.worktree) };
});

/** The folder that a write run works in. It does not load write mode, so it is quick enough for `list`. */
export const worktreePathOf = ({ notes: { worktree } }: RunRecord["stored"]): string | undefined =>
  Predicate.isObject(worktree) && typeof worktree.path === "string" ? worktree.path : undefined;
