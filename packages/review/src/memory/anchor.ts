import { shortHash } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type { Sources } from "../findings/sources.ts";
import { cutLine } from "../findings/tree.ts";
import type { Finding } from "../report.ts";

const LEAST_REACH = 2;
const MOST_REACH = 10;

/** The code that a finding is about, in a form that can be found again after it has moved within its file. */
export const Anchor = Schema.Union([
  Schema.Struct({
    kind: Schema.Literal("lines"),
    /** A hash of each line. */
    lines: Schema.NonEmptyArray(Schema.String),
    /** Which of them the finding points at, from 0. */
    offset: Schema.Int,
    /** How often the file held these lines, and which of those it was, from 0. */
    copies: Schema.Int,
    copy: Schema.Int,
  }),
  Schema.Struct({ kind: Schema.Literal("file"), hash: Schema.String }),
  Schema.Struct({ kind: Schema.Literal("no-file") }),
]);
export type Anchor = typeof Anchor.Type;

/** `undefined` where we could not tell when the code changes, as for a binary file or a folder. */
export const anchorOf = Effect.fnUntraced(function* (
  finding: Finding,
  sources: Sources,
): Effect.fn.Return<Anchor | undefined> {
  const { file, line, flag, excerpt } = finding;
  if (flag === "outside-repository" || flag === "not-checked") return undefined;
  if (!(yield* sources.exists(file))) return excerpt === null ? { kind: "no-file" } : anchorOfExcerpt(finding);
  const lines = yield* sources.read(file);
  if (lines === undefined) return undefined;
  if (line === null || excerpt === null) return { kind: "file", hash: shortHash(lines.join("\n")) };
  // The file may have been edited since the excerpt was taken, and the user judges by the excerpt.
  if (!excerpt.lines.every((text, at) => text === cutLine(lines[excerpt.startLine - 1 + at] ?? "\n")))
    return anchorOfExcerpt(finding);
  // The reviewers of a merged finding may each have pointed at another line.
  const marked = [line, ...finding.wordings.flatMap((wording) => wording.line ?? [])].filter(
    (at) => at <= lines.length,
  );
  const [top, bottom] = [Math.min(...marked), Math.max(...marked)];
  const [from, to] = [top - 1 - reach(lines, top - 1, -1), bottom + reach(lines, bottom - 1, 1)];
  const hashes = hashLines(lines);
  const [first = "", ...rest] = hashes.slice(from, to);
  const starts = startsOf([first, ...rest], hashes);
  return {
    kind: "lines",
    lines: [first, ...rest],
    offset: line - 1 - from,
    copies: starts.length,
    copy: starts.indexOf(from),
  };
});

/** For a finding whose file is no longer at hand. */
export const anchorOfExcerpt = ({ line, excerpt }: Finding): Anchor | undefined => {
  const [first, ...rest] = hashLines(excerpt?.lines ?? []);
  if (line === null || excerpt === null || first === undefined) return undefined;
  return { kind: "lines", lines: [first, ...rest], offset: line - excerpt.startLine, copies: 1, copy: 0 };
};

/** Whether a change this many lines below the finding's own would be seen. */
export const isAnchored = (anchor: Anchor, linesBelow: number): boolean =>
  anchor.kind !== "lines" || anchor.lines[anchor.offset + linesBelow] !== undefined;

/** Where the code is now, or `undefined` when it has changed. A new copy of it counts as a change. */
export const findAnchor = Effect.fnUntraced(function* (
  anchor: Anchor,
  file: string,
  sources: Sources,
): Effect.fn.Return<{ readonly line: number | null } | undefined> {
  if (anchor.kind === "no-file") return (yield* sources.exists(file)) ? undefined : { line: null };
  const lines = yield* sources.read(file);
  if (lines === undefined) return undefined;
  if (anchor.kind === "file") return shortHash(lines.join("\n")) === anchor.hash ? { line: null } : undefined;
  const starts = startsOf(anchor.lines, hashLines(lines));
  const start = starts.length === anchor.copies ? starts[anchor.copy] : undefined;
  return start === undefined ? undefined : { line: start + anchor.offset + 1 };
});

/** How many lines on one side belong to the code: those of the excerpt, and then the rest of its indented block. */
const reach = (lines: ReadonlyArray<string>, marked: number, step: 1 | -1): number => {
  let count = 0;
  let hasLeftBlock = step === -1 && /^\S/.test(lines[marked] ?? "");
  while (count < (hasLeftBlock ? LEAST_REACH : MOST_REACH)) {
    const next = lines[marked + step * (count + 1)];
    if (next === undefined) break;
    hasLeftBlock ||= /^\S/.test(next);
    count++;
  }
  return count;
};

const startsOf = (wanted: ReadonlyArray<string>, all: ReadonlyArray<string>): number[] =>
  all.flatMap((_, start) => (wanted.every((hash, at) => hash === all[start + at]) ? start : []));

/** A file is hashed once, however many findings it has. */
const hashed = new WeakMap<ReadonlyArray<string>, ReadonlyArray<string>>();
const hashLines = (lines: ReadonlyArray<string>): ReadonlyArray<string> => {
  const hashes = hashed.get(lines) ?? lines.map((line) => shortHash(line.trimEnd()));
  hashed.set(lines, hashes);
  return hashes;
};
