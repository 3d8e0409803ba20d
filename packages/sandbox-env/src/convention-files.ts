import { posix } from "node:path";
import type { Document } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { VENDORS } from "./vendors.ts";

const MAIN_FILES = ["AGENTS.md", ...VENDORS.flatMap(({ instructionFiles = [] }) => instructionFiles)];
const RULE_FOLDERS = VENDORS.flatMap(({ ruleFolders = [] }) => ruleFolders);
const MAX_IMPORT_DEPTH = 5;
const MAX_FILES = 200;

export interface ConventionFile {
  readonly name: string;
  /** Searched for imports. */
  readonly text: string;
  /** What the agent gets; `undefined` when an earlier file had the same text. */
  readonly shown: string | undefined;
}

/** The disk or a commit. Names are from the repository's root, with forward slashes. */
export interface ConventionSource<E, R> {
  /** Those of `names` that are text files and that agents may see. */
  readonly read: (names: ReadonlyArray<string>) => Effect.Effect<ReadonlyArray<ConventionFile>, E, R>;
  /** Every file below those of `folders` that exist. */
  readonly list: (folders: ReadonlyArray<string>) => Effect.Effect<ReadonlyArray<string>, E, R>;
}

/** The instructions for agents in `folders`: the main files and what they import, then the rules and their imports. */
export const gatherConventions = Effect.fnUntraced(function* <E, R>(
  folders: ReadonlyArray<string>,
  source: ConventionSource<E, R>,
  moreMainFiles: ReadonlyArray<string> = [],
): Effect.fn.Return<Document[], E, R> {
  const inEachFolder = (names: ReadonlyArray<string>): string[] =>
    folders.flatMap((folder) => names.map((name) => posix.join(folder, name)));
  const rules = yield* source.list(inEachFolder(RULE_FOLDERS));
  const asked = new Set<string>();
  const documents: Document[] = [];
  for (let names of [
    inEachFolder([...MAIN_FILES, ...moreMainFiles]),
    rules.filter((name) => name.endsWith(".md")).sort(),
  ]) {
    for (let depth = 0; depth <= MAX_IMPORT_DEPTH && names.length > 0; depth++) {
      const files = yield* source.read(names.filter((name) => !asked.has(name) && asked.add(name)));
      for (const { name, shown } of files) if (shown !== undefined) documents.push({ name, text: shown });
      names = files.flatMap(importsOf);
    }
  }
  const next = documents[MAX_FILES];
  const rest = `[This file and ${documents.length - MAX_FILES - 1} more are not included.]`;
  return next ? [...documents.slice(0, MAX_FILES), { name: next.name, text: rest }] : documents;
});

/** Fenced blocks, code spans and comments, in which an `@path` is no import. */
const NOT_PROSE = /^[ \t]*(```|~~~)[\s\S]*?(?:^[ \t]*\1|(?![\s\S]))|`[^`\n]*`|<!--[\s\S]*?(?:-->|(?![\s\S]))/gm;

/** Each `@path` that stays inside the repository. A path starts from the folder of the file that holds it. */
const importsOf = ({ name, text }: ConventionFile): string[] =>
  [...text.replace(NOT_PROSE, " ").matchAll(/(?<=^|[\s(*])@((?:\\ |[^\s\\#\0]){1,1000})/g)]
    .flatMap(([, path = ""]) => [path, path.replace(/[.,;:!?)*]+$/, "")])
    .filter((path) => /^[^/~]/.test(path))
    .map((path) => posix.join(posix.dirname(name), path.replaceAll("\\ ", " ")))
    .filter((path) => !/^\.\.?(\/|$)/.test(path));
