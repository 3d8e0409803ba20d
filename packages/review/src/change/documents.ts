import { statSync } from "node:fs";
import { resolve } from "node:path";
import { InvalidRequest, type Policy, Sandbox } from "@pi-cli-subagent/core";
import { isUnder } from "@pi-cli-subagent/git";
import { attempt, decodeText, pathFrom, realPath, resolveUserPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

/** Of all documents together. Each is quoted whole, since a reviewer may be unable to open it. */
const MAX_DOCUMENT_BYTES = 256 * 1024;

export interface ReviewedDocument {
  /** From the root with forward slashes, or absolute for a file outside the repository. */
  readonly path: string;
  readonly lines: ReadonlyArray<string>;
}

/** The lines of a text as editors number them, or `undefined` if it is not text. */
export const documentLines = (bytes: Uint8Array): string[] | undefined =>
  decodeText(bytes)
    ?.replace(/(\r\n?|\n)$/, "")
    .split(/\r\n?|\n/);

/** Reads the plans or designs to review. `typed` paths start from the policy's folder, and `hidden` ones from `root`. */
export const readDocuments = Effect.fnUntraced(function* (
  typed: ReadonlyArray<string>,
  policy: Policy,
  root: string,
  hidden: ReadonlyArray<string>,
): Effect.fn.Return<ReviewedDocument[], InvalidRequest, Sandbox> {
  const sandbox = yield* Sandbox;
  const documents = new Map<string, ReviewedDocument>();
  let room = MAX_DOCUMENT_BYTES;
  for (const given of typed) {
    const absolute = resolve(resolveUserPath(sandbox.host.home, policy.cwd, given));
    const refuse = (problem: string, hint: string): InvalidRequest =>
      new InvalidRequest({ message: `Cannot review ${absolute}: ${problem}.`, hint });
    const real = realPath(absolute) ?? absolute;
    const path = pathFrom(root, real) ?? real;
    if (documents.has(path)) continue;
    if ([path, pathFrom(root, absolute) ?? path].some((name) => isUnder(name, hidden)) || isUnder(path, [".git"]))
      return yield* refuse("it is hidden from agents", "Copy what they may see into another file.");
    room -= attempt(() => statSync(real).size) ?? 0;
    if (room < 0)
      return yield* refuse("the documents are over 256 KiB in all", "Review them, or their parts, in several calls.");
    const bytes = yield* readDocument(policy, absolute);
    const lines = documentLines(bytes);
    if (lines === undefined)
      return yield* refuse("it is not UTF-8 or UTF-16 text", "Save or export it as plain text in UTF-8.");
    if (lines.every((line) => line.trim() === "")) return yield* refuse("it is empty", "Check that it was saved.");
    documents.set(path, { path, lines });
  }
  return [...documents.values()];
});

export const readDocument = (policy: Policy, path: string): Effect.Effect<Uint8Array, InvalidRequest, Sandbox> =>
  Sandbox.use((sandbox) => sandbox.read(policy, path, MAX_DOCUMENT_BYTES));
