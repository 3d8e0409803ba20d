import { lstat, realpath } from "node:fs/promises";
import { join, resolve } from "node:path";
import { Sandbox } from "@pi-cli-subagent/core";
import { fillSnapshot, filtersOf, isUnder } from "@pi-cli-subagent/git";
import { pathFrom } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { documentLines, readDocument } from "../change/documents.ts";
import type { ReviewSubject } from "../subject.ts";

const MAX_SOURCE_BYTES = 8 * 1024 * 1024;

type Tree = Pick<ReviewSubject, "root" | "folder" | "hidden" | "run" | "documents">;

/** The files that the agents read, by their paths from the root. Each is read once. */
export interface Sources {
  readonly exists: (file: string) => Effect.Effect<boolean>;
  /** Its lines, or `undefined` for a file that is missing, hidden, filtered, binary or too large. */
  readonly read: (file: string) => Effect.Effect<ReadonlyArray<string> | undefined>;
}

export const openSources = Effect.fnUntraced(function* ({
  root,
  folder,
  hidden,
  run,
  documents = [],
}: Tree): Effect.fn.Return<Sources, never, Sandbox> {
  const sandbox = yield* Sandbox;
  const policy = yield* Effect.cached(sandbox.policy({ cwd: folder, denyRead: hidden }));
  const locate = Effect.fnUntraced(function* (file: string) {
    // A sparse snapshot gets a file when it is first asked for.
    if (file && folder !== root) yield* Effect.ignore(fillSnapshot(sandbox.host, folder, file));
    return join(folder, file);
  });
  const readLines = Effect.fnUntraced(
    function* (file: string) {
      // A document was quoted from the user's disk, so a snapshot's version of it does not count.
      if (documents.includes(file)) return documentLines(yield* readDocument(yield* policy, resolve(root, file)));
      const place = yield* locate(file);
      const real = yield* Effect.tryPromise(() => realpath(place));
      const target = pathFrom(folder, real);
      // A git folder holds remotes' credentials, and no finding needs a line of it.
      if (target === undefined || isUnder(target, hidden) || /(^|\/)\.git(\/|$)/i.test(target)) return undefined;
      // A working file, also an agent's, still holds what its filter would encrypt or strip.
      const isUnfiltered = folder === root || run !== undefined;
      if (isUnfiltered && (yield* filtersOf([target], { cwd: root })).size > 0) return undefined;
      const bytes = yield* sandbox.read(yield* policy, real, MAX_SOURCE_BYTES);
      return bytes.includes(0) ? undefined : linesOf(new TextDecoder().decode(bytes));
    },
    Effect.provideService(Sandbox, sandbox),
  );
  const known = new Map<string, ReadonlyArray<string> | undefined>();
  return {
    exists: (file) =>
      documents.includes(file)
        ? Effect.succeed(true)
        : Effect.isSuccess(Effect.flatMap(locate(file), (place) => Effect.tryPromise(() => lstat(place)))),
    read: Effect.fnUntraced(function* (file) {
      if (!known.has(file)) known.set(file, yield* Effect.orElseSucceed(readLines(file), () => undefined));
      return known.get(file);
    }),
  };
});

const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/));
