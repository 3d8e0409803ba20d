import { closeSync, constants, fstatSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type Host, InvalidRequest, type Policy } from "@pi-cli-subagent/core";
import { attempt, formatCount, isWithin, messageOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { configsWithTokens } from "./policy/git-tokens.ts";
import { isEnvFile, secretIn } from "./policy/secret-names.ts";
import { trackedFiles } from "./policy/tracked.ts";

/** The kernel's views of processes, which hold their environments. */
const PROCESS_VIEWS = ["/proc", "/dev/fd"];

/** Whether a real path is one that the policy hides, or a hard link to a hidden file. */
export const isHidden = (policy: Policy, real: string): boolean => {
  if (PROCESS_VIEWS.some((view) => isWithin(view, real))) return true;
  if (policy.hidden.some(({ path }) => isWithin(path, real))) return true;
  if (/^(\.git)?config$/.test(basename(real)) && configsWithTokens("/", [real]).length > 0) return true;
  // Only these trees were searched, and only there is it known which files are tracked.
  const isSearched = [policy.root, ...policy.addDirs].some((tree) => isWithin(tree, real));
  if (!isSearched && (isEnvFile(basename(real)) || secretIn(real))) return true;
  const own = attempt(() => statSync(real, { bigint: true }));
  if (!own || own.nlink < 2n) return false;
  return policy.hidden.some(({ path }) => {
    const other = attempt(() => statSync(path, { bigint: true }));
    return other?.ino === own.ino && other.dev === own.dev;
  });
};

/** At most `maxBytes` from the start of a regular file, and its whole size. It throws. */
export const readStart = (real: string, maxBytes: number): { readonly bytes: Buffer; readonly size: number } => {
  // Without O_NONBLOCK, opening a pipe waits for a writer.
  const file = openSync(real, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  try {
    const stats = fstatSync(file);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
    const bytes = Buffer.alloc(Math.min(stats.size, maxBytes));
    return { bytes: bytes.subarray(0, readSync(file, bytes, 0, bytes.length, 0)), size: stats.size };
  } finally {
    closeSync(file);
  }
};

export const readForAgent = Effect.fnUntraced(function* (
  host: Host,
  policy: Policy,
  path: string,
  maxBytes: number,
): Effect.fn.Return<Uint8Array, InvalidRequest> {
  const refuse = (why: string, hint: string): InvalidRequest =>
    new InvalidRequest({ message: `Cannot read ${path}: ${why}.`, hint });
  const ask = <A>(question: () => A): Effect.Effect<A, InvalidRequest> =>
    Effect.try({
      try: question,
      catch: (error) =>
        refuse(
          messageOf(error).replace(/^E[A-Z]+: ([^,]+),.*/s, "$1"),
          `Name a readable file. A relative path starts from ${policy.cwd}.`,
        ),
    });
  const real = yield* ask(() => realpathSync.native(resolve(policy.cwd, path)));
  // The search for .env files passes over some folders, and the caller chooses where it starts.
  const isMissed = isEnvFile(basename(real)) && !(yield* trackedFiles(host, undefined, [real])).has(real);
  if (isMissed || isHidden(policy, real)) {
    return yield* refuse("it is hidden from agents", "Copy the part that the agent may see into another file.");
  }
  const { hiddenHome: home, root, readOnly } = policy;
  if (home && isWithin(home.path, real) && ![root, ...readOnly, ...home.shown].some((one) => isWithin(one, real))) {
    return yield* refuse("the home folder is hidden from this run", "Name it with --allow-read too.");
  }
  const { bytes, size } = yield* ask(() => readStart(real, maxBytes));
  if (size <= maxBytes) return bytes;
  return yield* refuse(
    `it has ${formatCount(size)} bytes, and the limit is ${formatCount(maxBytes)}`,
    "Name the file in the task, and the agent will read what it needs.",
  );
});
