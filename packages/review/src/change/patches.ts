import { type GitSteps, gitText, parseRawDiff } from "@pi-cli-subagent/git";
import * as Effect from "effect/Effect";
import type { ChangedFile } from "../subject.ts";
import { DIFF, type Snapshot } from "./snapshot.ts";

/** About 30,000 tokens. A larger diff would crowd out the files that an agent has to read around it. */
const MAX_QUOTED_BYTES = 100 * 1024;
/** More than these can never fit: a changed line takes two bytes or more, and a file's header fifty. */
const MAX_LINES = MAX_QUOTED_BYTES / 2;
const MAX_FILES = MAX_QUOTED_BYTES / 50;
export const MAX_OUTPUT_BYTES = 8 * 1024 * 1024;

/** Lockfiles, bundles, test snapshots and vendored code. This decides only the order, so a wrong guess hides nothing. */
const GENERATED =
  /(^|\/)(node_modules|vendor|dist)\/|[.-]lock(\.json|\.ya?ml|file)?$|(^|\/)(go\.sum|npm-shrinkwrap\.json)$|\.(min\.js|min\.css|map|snap|svg)$/;

/**
 * The diffs that fit in a prompt, by path: source before generated files, and small before large.
 * `range` gives git's arguments for some pathspecs, or for the whole change.
 */
export const quotePatches = Effect.fnUntraced(function* (
  { own }: Snapshot,
  files: ReadonlyArray<ChangedFile>,
  range: (pathspecs?: ReadonlyArray<string>) => ReadonlyArray<string>,
): GitSteps<Map<string, string>> {
  const linesOf = ({ additions, deletions }: ChangedFile): number => additions + deletions;
  const rank = ({ path }: ChangedFile): number => Number(GENERATED.test(path));
  const ordered = files
    .filter((file) => linesOf(file) <= MAX_LINES)
    .sort((a, b) => rank(a) - rank(b) || linesOf(a) - linesOf(b))
    .slice(0, MAX_FILES);

  const quoted = new Map<string, string>();
  let room = MAX_QUOTED_BYTES;
  const quote = Effect.fnUntraced(function* (batch: ReadonlyArray<ChangedFile>): GitSteps<void> {
    const paths = batch.flatMap(({ path, from }) => [path, ...(from === undefined ? [] : [from])]);
    const pathspecs = batch.length === files.length ? undefined : paths.map((path) => `:(literal)${path}`);
    const args = [...DIFF, "--raw", "-z", "--patch", ...range(pathspecs)];
    const output = yield* gitText(args, { ...own, maxBytes: MAX_OUTPUT_BYTES }).pipe(
      Effect.catchIf(
        (error) => error._tag === "RunError" && error.kind === "output-limit",
        () => Effect.undefined,
      ),
    );
    if (output === undefined) {
      // Very long lines, or very many. Halving finds the files that are small all the same.
      const half = Math.floor(batch.length / 2);
      for (const part of half === 0 ? [] : [batch.slice(0, half), batch.slice(half)]) {
        if (part.some((file) => linesOf(file) * 2 < room)) yield* quote(part);
      }
      return;
    }
    const patches = splitPatches(output);
    for (const { path } of batch) {
      const patch = patches.get(path);
      if (patch === undefined || Buffer.byteLength(patch) > room) continue;
      room -= Buffer.byteLength(patch);
      quoted.set(path, patch);
    }
  });
  if (ordered.length > 0) yield* quote(ordered);
  return quoted;
});

/** The patches follow the raw records, in the same order. A file that changed its type has two, with one header. */
export const splitPatches = (output: string): Map<string, string> => {
  const { records, rest } = parseRawDiff(output);
  const byHeader = new Map<string, string>();
  for (const patch of rest.slice(1).split(/(?<=\n)(?=diff --git )/)) {
    const header = patch.slice(0, patch.indexOf("\n"));
    byHeader.set(header, (byHeader.get(header) ?? "") + patch);
  }
  const patches = [...byHeader.values()];
  return new Map(
    patches.length === records.length ? records.map(({ file }, at) => [file.path, patches[at] ?? ""]) : [],
  );
};
