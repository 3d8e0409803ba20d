import { posix } from "node:path";
import type { Document, RunError, Sandbox } from "@pi-cli-subagent/core";
import { treeEntry } from "@pi-cli-subagent/core/internal";
import { CONVENTION_FILES } from "@pi-cli-subagent/sandbox-env/internal";
import * as Effect from "effect/Effect";
import { isUnder } from "../paths.ts";
import { compareText } from "../words.ts";
import { gitBytes, gitFields, gitText } from "./run-git.ts";
import type { Snapshot } from "./snapshot.ts";

const MAX_BYTES = 128 * 1024;

/** The instructions that `base` holds in every folder above one of `paths`, outermost first. */
export const conventionsAt = Effect.fnUntraced(function* (
  { own }: Snapshot,
  base: string,
  paths: ReadonlyArray<string>,
  hidden: ReadonlyArray<string>,
): Effect.fn.Return<Document[], RunError, Sandbox> {
  const names = [...new Set(paths.flatMap(foldersAbove))]
    .sort((a, b) => a.split("/").length - b.split("/").length || compareText(a, b))
    .flatMap((folder) => CONVENTION_FILES.map((file) => posix.join(folder, file)))
    .filter((name) => !/[\r\n]/.test(name));
  const input = names.map((name) => `${base}:${name}\n`).join("");
  const answers = yield* gitText(["cat-file", "--batch-check", "--follow-symlinks"], { ...own, input });
  // A link that leads nowhere, or out of the tree, is answered in two lines.
  const lines = answers.replace(/^(symlink|dangling|loop|notdir) \d+\n.*$/gm, "link").split("\n");

  // By content, which also covers a link to a hidden file and a CLAUDE.md that is a link to AGENTS.md.
  const tree = hidden.length === 0 ? [] : yield* gitFields(["ls-tree", "-r", "-z", base], own);
  const secrets = tree.map(treeEntry).filter(({ path }) => isUnder(path, hidden));
  const skipped = new Set(secrets.map(({ id }) => id));

  const documents: Document[] = [];
  let room = MAX_BYTES;
  for (const [index, name] of names.entries()) {
    const [, id, size] = /^(\w+) blob (\d+)$/.exec(lines[index] ?? "") ?? [];
    if (id === undefined || skipped.has(id)) continue;
    skipped.add(id);
    if (Number(size) > room) {
      documents.push({ name, text: `(Too long to include. Read it with: git cat-file blob ${id})` });
      continue;
    }
    room -= Number(size);
    documents.push({ name, text: (yield* gitBytes(["cat-file", "blob", id], own)).toString("utf8") });
  }
  return documents;
});

const foldersAbove = (path: string): string[] =>
  path.split("/").map((_, depth, steps) => steps.slice(0, depth).join("/"));
