import { type Git, type GitSteps, gitAnswer, gitText } from "@pi-cli-subagent/git";
import * as Effect from "effect/Effect";
import type { ChangedFile, Hunk, ReviewSubject } from "../subject.ts";
import { MAX_OUTPUT_BYTES, splitPatches } from "./patches.ts";
import { DIFF, type Snapshot } from "./snapshot.ts";

/** A file over the threshold counts as binary, so that one huge file does not cost the others their hunks. */
const SKIP_LARGE = ["-c", "core.bigFileThreshold=1m"];
const PATCH = ["--raw", "-z", "--patch", "--irreversible-delete"];
const HUNK_HEADER = /(?<=\n)@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g;

/** Both ends are included, so a span without lines has `end` before `start`. */
interface Span {
  readonly start: number;
  readonly end: number;
}

/** Finds the commit that a pull request of this change would have as its head, and the reviewed lines in its diff. */
export const readHunks = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  { base, tip }: { readonly base: string; readonly tip: string | undefined },
  files: ReadonlyArray<ChangedFile>,
): GitSteps<Pick<ReviewSubject, "head" | "hunks">> {
  if (tip === undefined || tip === base || files.length === 0) return {};
  const { head, start } = yield* pullRequestEnds(snapshot, base, tip);
  if (start === undefined) return { head, hunks: [] };
  const patches = (args: ReadonlyArray<string>): Git<Map<string, string>> =>
    Effect.map(gitText([...SKIP_LARGE, ...args], { ...snapshot.own, maxBytes: MAX_OUTPUT_BYTES }), splitPatches);
  const hunks = yield* Effect.all([
    // The whole diff, since a renamed file looks new when a pathspec leaves out its old name.
    patches(["diff-tree", "-r", "--find-renames", ...PATCH, "--unified=3", start, head]),
    patches([...DIFF, ...PATCH, "--unified=0", head]),
  ]).pipe(
    Effect.map(([committed, later]) =>
      files.flatMap(({ path, kind }) => (kind === "text" ? hunksOf(path, committed.get(path), later.get(path)) : [])),
    ),
    // The diff may be too large, or a partial clone may lack files outside the review. Neither should stop a review.
    Effect.orElseSucceed((): Hunk[] => []),
  );
  return { head, hunks };
});

/** CI checks out a trial merge of the pull request into its base. That commit is not part of the pull request. */
const pullRequestEnds = Effect.fnUntraced(function* (
  { own }: Snapshot,
  base: string,
  tip: string,
): GitSteps<{ head: string; start: string | undefined }> {
  const raw = yield* gitText(["cat-file", "commit", tip], own);
  const [, first, second] = /^tree \w+\nparent (\w+)\nparent (\w+)\nauthor /.exec(raw) ?? [];
  const isTrialMerge = first === base || raw.includes(`\n\nMerge ${second} into ${first}`);
  if (first === undefined || second === undefined || !isTrialMerge) return { head: tip, start: base };
  return { head: second, start: yield* gitAnswer(["merge-base", first, second], own) };
});

/** `committed` is the file's patch up to the head, and `later` its patch from there to the reviewed version. */
const hunksOf = (path: string, committed = "", later = ""): Hunk[] => {
  if (/\nBinary files /.test(later)) return [];
  const kept = keptSpans(later);
  return editsOf(committed).flatMap(({ after }) =>
    kept.flatMap(({ start, end, shift }) => {
      const [first, last] = [Math.max(start, after.start), Math.min(end, after.end)];
      return first > last ? [] : [{ path, start: first + shift, end: last + shift, headStart: first }];
    }),
  );
};

/** The old lines that a patch without context leaves alone, and how far it moves them. */
const keptSpans = (patch: string): Array<Span & { shift: number }> => {
  const edits = editsOf(patch);
  return [{ before: { end: 0 }, after: { end: 0 } }, ...edits].map(({ before, after }, at) => ({
    start: before.end + 1,
    end: (edits[at]?.before.start ?? Number.POSITIVE_INFINITY) - 1,
    shift: after.end - before.end,
  }));
};

const editsOf = (patch: string): Array<{ before: Span; after: Span }> =>
  [...patch.matchAll(HUNK_HEADER)].map(([, from, removed, to, added]) => ({
    before: spanOf(Number(from), Number(removed ?? 1)),
    after: spanOf(Number(to), Number(added ?? 1)),
  }));

/** For a span without lines, git names the line before it. */
const spanOf = (line: number, length: number): Span =>
  length === 0 ? { start: line + 1, end: line } : { start: line, end: line + length - 1 };
