import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { messageOf } from "../attempt.ts";

/** A file or folder cannot be read or written. */
export class FileError extends Schema.TaggedError<FileError>()("FileError", {
  message: Schema.String,
  hint: Schema.String,
  /** The system's own, such as `ENOSPC`. */
  code: Schema.optional(Schema.String),
}) {}

export const FREE_STATE_SPACE = "Free some space in the state folder, or set XDG_STATE_HOME.";
const CHECK_DISK = "Check the permissions and the free space there, and try again.";

/** `what` completes "Cannot …". */
export const fileError =
  (what: string, hint: string = CHECK_DISK) =>
  (thrown: unknown): FileError => {
    const { code } = Object(thrown);
    return new FileError({
      message: `Cannot ${what}: ${messageOf(thrown)}`,
      hint,
      code: typeof code === "string" ? code : undefined,
    });
  };

/**
 * For work that needs `node:fs` itself: names that are not UTF-8, `O_NOFOLLOW`, or thousands of small calls.
 * It cannot be called back, so an interruption waits for it and does not race the cleanup.
 */
export const onDisk = <A>(what: string, work: () => A | Promise<A>, hint?: string): Effect.Effect<A, FileError> =>
  Effect.uninterruptible(Effect.tryPromise({ try: async () => work(), catch: fileError(what, hint) }));
