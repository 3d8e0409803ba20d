import { resolve } from "node:path";
import type { Sandbox } from "@pi-cli-subagent/core";
import { isUnder } from "@pi-cli-subagent/git";
import { attempt, pathFrom } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Finding } from "../report.ts";
import type { ReviewSubject } from "../subject.ts";
import { openSources } from "./sources.ts";

const MAX_LINE_LENGTH = 300;
const CONTEXT_LINES = 2;
/** A path with its line after it, as in `a.js:7-9`, `a.js#L7`, `a.js(7,2)` or `a.js, line 7`. */
const SUFFIXED = /^(.+?)(?:: ?L?|#L|,? \(?lines? | ?\(L?)([1-9]\d{0,8})(?: ?[:,–-] ?L?\d+)*\)?$/i;

export type Place = Pick<Finding, "file" | "line" | "flag" | "excerpt">;

type Locate = (file: string, line: number | null) => Effect.Effect<Place>;

/** Checks the places that agents name against the folder that they read. */
export const openTree = Effect.fnUntraced(function* (subject: ReviewSubject): Effect.fn.Return<Locate, never, Sandbox> {
  const { root, folder, hidden, documents = [] } = subject;
  const { exists, read } = yield* openSources(subject);
  const reviewed = new Set([...subject.files.map(({ path }) => path), ...documents]);
  const deleted = new Set(
    subject.files.flatMap(({ path, from, change }) => (change === "deleted" ? path : (from ?? []))),
  );

  const check = Effect.fnUntraced(function* (file: string, line: number | null): Effect.fn.Return<Place> {
    const place = { file, line, excerpt: null };
    const isDocument = documents.includes(file);
    if (!isDocument) {
      if (isUnder(file, hidden) || !(yield* exists(""))) return { ...place, flag: "not-checked" };
      if (!(yield* exists(file))) return { ...place, flag: deleted.has(file) ? null : "no-such-file" };
    }
    if (line === null) return { ...place, flag: null };
    const lines = yield* read(file);
    if (lines === undefined) return { ...place, flag: "not-checked" };
    if (line > lines.length) return { ...place, flag: "no-such-line" };
    const startLine = Math.max(1, line - CONTEXT_LINES);
    return {
      ...place,
      flag: null,
      excerpt: { startLine, lines: lines.slice(startLine - 1, line + CONTEXT_LINES).map(cutLine) },
    };
  });

  return Effect.fnUntraced(function* (given, givenLine) {
    const line = givenLine !== null && givenLine > 0 ? givenLine : null;
    const readings = spellings(given, line).flatMap(({ path, line }) => {
      const absolute = resolve(folder, path);
      const file =
        pathFrom(folder, absolute) ?? pathFrom(root, absolute) ?? documents.find((name) => name === absolute);
      return file === undefined ? [] : [{ file: file || ".", line }];
    });
    for (const { file, line } of readings) {
      if (reviewed.has(file) || deleted.has(file) || (yield* exists(file))) return yield* check(file, line);
    }
    const first = readings.find(({ file }) => !SUFFIXED.test(file)) ?? readings[0];
    if (first === undefined) return { file: given, line, flag: "outside-repository", excerpt: null };
    const [only, ...others] = [...reviewed].filter((path) => path.endsWith(`/${first.file}`));
    return yield* check(only !== undefined && others.length === 0 ? only : first.file, first.line);
  });
});

/** What a model may have meant, the likeliest first: it quotes or links paths, copies `b/` from a diff, and appends lines. */
const spellings = (given: string, line: number | null): Array<{ path: string; line: number | null }> => {
  const plain = given
    .trim()
    .replace(/^\[[^\]]*\]\(<?(.+?)>?\)$/, "$1")
    .replace(/^([`"']|\*\*)(.*)\1(:\d+)?$/, "$2$3")
    .replace(/^file:\/\/(.*)/, (_, path) => attempt(() => decodeURIComponent(path)) ?? path)
    .replaceAll("\\", "/");
  const [, path = plain, suffix] = SUFFIXED.exec(plain) ?? [];
  const own = line ?? (suffix === undefined ? null : Number(suffix));
  return [
    ...(given === path || given.startsWith("file://") ? [] : [{ path: given, line }]),
    { path, line: own },
    { path: path.replace(/^([ab]\/|@)/, ""), line: own },
  ];
};

export const cutLine = (line: string): string =>
  line.length > MAX_LINE_LENGTH ? `${[...line.slice(0, MAX_LINE_LENGTH)].slice(0, -1).join("")}…` : line;
