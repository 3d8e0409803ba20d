import { InvalidRequest } from "@pi-cli-subagent/core";
import { DOCUMENT_LIMITS } from "@pi-cli-subagent/runs/internal";
import { decodeText, messageOf, withFiles } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { identity } from "effect/Function";
import type { Json } from "effect/Schema";
import * as Stream from "effect/Stream";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

/** Reads text that the user named, from a file, a pipe or a stream, and stops at `maxBytes`. */
export const readText = Effect.fnUntraced(function* (
  source: string | AsyncIterable<Uint8Array>,
  name: string,
  maxBytes: number,
): Effect.fn.Return<string, InvalidRequest> {
  const cannot = (cause: string): InvalidRequest =>
    new InvalidRequest({ message: `Cannot read ${name}: ${cause}.`, hint: null });
  let size = 0;
  const isPastLimit = (chunk: Uint8Array): boolean => {
    size += chunk.length;
    return size > maxBytes;
  };
  const read = withFiles(`read ${name}`, (files) => {
    const chunks: Stream.Stream<Uint8Array, unknown> =
      typeof source === "string" ? files.stream(source) : Stream.fromAsyncIterable(source, identity);
    return Stream.mkUint8Array(Stream.takeUntil(chunks, isPastLimit));
  });
  // A read of a pipe cannot be called back, so an interruption leaves it behind.
  const bytes = yield* Effect.mapError(Fiber.join(yield* Effect.forkDetach(read)), ({ code = "", message }) =>
    CAUSES[code] ? cannot(CAUSES[code]) : new InvalidRequest({ message, hint: null }),
  );
  if (size > maxBytes) return yield* cannot(`it is over the limit of ${maxBytes / 1024 / 1024} MiB`);
  return decodeText(bytes) ?? (yield* cannot("it is not text in UTF-8 or UTF-16; save it as UTF-8"));
});

/** Reads JSON as people write it, with comments and trailing commas. A file with no value gives `undefined`. */
export const readJsonFile = (path: string): Effect.Effect<Json | undefined, InvalidRequest> =>
  Effect.flatMap(readText(path, path, DOCUMENT_LIMITS.bytes), (text) => parseJsonFile(text, path));

export const parseJsonFile = Effect.fnUntraced(function* (
  text: string,
  path: string,
): Effect.fn.Return<Json | undefined, InvalidRequest> {
  const { printParseErrorCode, getNodeValue, parseTree, visit } = yield* Effect.promise(() => import("jsonc-parser"));
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  const fail = (problem: string, line: number, column: number, hint: string): never => {
    throw new InvalidRequest({ message: `${path}:${line + 1}:${column + 1}: ${problem}.`, hint });
  };
  const open: Array<Set<string>> = [];
  const begin = (_offset: number, _length: number, line: number, column: number): void => {
    if (open.push(new Set()) > DOCUMENT_LIMITS.levels)
      fail("this is over 64 levels deep", line, column, "Nest it less.");
  };
  const end = (): void => void open.pop();
  const visitor: Parameters<typeof visit>[1] = {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty: (name, _offset, _length, line, column) => {
      // The later one would win in silence, and the earlier may be a list of paths to hide.
      if (open.at(-1)?.has(name)) fail(`${JSON.stringify(name)} is given twice`, line, column, "Keep one of the two.");
      open.at(-1)?.add(name);
    },
    onError: (code, _offset, _length, line, column) => {
      const problem = printParseErrorCode(code)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase();
      fail(
        `this is not valid JSON: ${problem}`,
        line,
        column,
        "Names and text need straight double quotes. Comments and trailing commas are fine.",
      );
    },
  };
  return yield* Effect.try({
    try: () => {
      visit(text, visitor, options);
      const tree = parseTree(text, [], options);
      // The parser's objects have no prototype, which some validators trip over.
      return tree && JSON.parse(JSON.stringify(getNodeValue(tree)));
    },
    catch: (error) =>
      error instanceof InvalidRequest
        ? error
        : new InvalidRequest({ message: `${path}: ${messageOf(error)}`, hint: null }),
  });
});
