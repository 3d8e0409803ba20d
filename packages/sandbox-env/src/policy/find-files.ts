import { join, sep } from "node:path";
import type { Mode, Warning } from "@pi-cli-subagent/core";
import { entriesOf, formatCount, kindOf, pathAndParents } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { isEnvFile, isGeneratedFolder, maybeSecret } from "./secret-names.ts";

const FOLDER_LIMIT = 50_000;

/** Installed packages and build caches: very large, and not where people keep secrets. Only their top is read. */
const PACKAGE_FOLDERS = new Set(["node_modules", "site-packages", "__pycache__"]);
const CACHE_MARKS = new Set(["CACHEDIR.TAG", "pyvenv.cfg"]);

interface FoundFiles {
  /** The `.env` files, tracked or not. One may be a link. */
  readonly files: ReadonlyArray<string>;
  /** Those that may be secrets of another kind. */
  readonly others: ReadonlyArray<string>;
  /** A Python environment is often a folder named `.env`. */
  readonly folderNames: ReadonlyArray<string>;
  readonly warnings: ReadonlyArray<Warning>;
}

/** Walks the disk, not git's lists, so that ignored folders, nested repositories and plain folders are all alike. */
export const findFiles = Effect.fnUntraced(function* (
  trees: ReadonlyArray<string>,
  folderLimit: number = FOLDER_LIMIT,
): Effect.fn.Return<FoundFiles> {
  const files: string[] = [];
  const others: string[] = [];
  const folderNames: string[] = [];
  const generated = new Set<string>();
  // A map visits what is added while it is read, in order: shallow folders come first.
  const queue = new Map(trees.map((tree) => [tree, true]));
  let visited = 0;
  for (const [folder, mayDescend] of queue) {
    if (++visited > folderLimit) return { files, others, folderNames, warnings: [cutShort(folderLimit, folder)] };
    if (visited % 256 === 0) yield* Effect.yieldNow;
    const entries = entriesOf(folder);
    const descends = mayDescend && (trees.includes(folder) || !entries.some(({ name }) => CACHE_MARKS.has(name)));
    for (const entry of entries) {
      const { name } = entry;
      if (!entry.isDirectory()) {
        if (isEnvFile(name)) files.push(join(folder, name));
        else if (descends && !generated.has(folder) && maybeSecret(name)) others.push(join(folder, name));
        continue;
      }
      if (isEnvFile(name)) folderNames.push(name);
      // `join` would read the whole path again, for each of many folders.
      const path = folder.endsWith(sep) ? folder + name : folder + sep + name;
      if (descends && name !== ".git" && !queue.has(path) && !KERNEL.has(path)) {
        queue.set(path, !PACKAGE_FOLDERS.has(name));
        if (generated.has(folder) || isGeneratedFolder(name)) generated.add(path);
      }
    }
  }
  return { files, others, folderNames, warnings: [] };
});

const KERNEL = new Set(["/proc", "/sys", "/dev"]);

const cutShort = (limit: number, folder: string): Warning => ({
  kind: "weaker-guard",
  message: `The search for .env files stopped after ${formatCount(limit)} folders, at ${folder}; deeper ones may be readable. Use a smaller folder, or name them with --deny-read.`,
});

/** Tools such as dotenv and direnv also look in the folders above a project. */
export const envFilesAbove = (folders: ReadonlyArray<string>): ReadonlyArray<string> =>
  [...new Set(folders.flatMap(pathAndParents))]
    .flatMap((folder) => [".env", ".env.local", ".envrc"].map((name) => join(folder, name)))
    .filter((path) => kindOf(path) === "file");

/** Globs for `.env` files that appear later, which match none of the names that must stay readable. */
export const envGlobs = (mode: Mode, readable: ReadonlyArray<string>): ReadonlyArray<string> => {
  const isFree = (glob: string): boolean => {
    const pattern = new RegExp(`^${glob.replaceAll(".", "\\.").replaceAll("*", ".*")}$`, "is");
    return !readable.some((name) => pattern.test(name));
  };
  // An agent that writes may well be asked for a `.env.example`.
  const variants =
    mode === "read-only" && isFree(".env.*") ? [".env.*"] : [".env.local", ".env.*.local", ".env.production"];
  return [".env", ...variants].filter(isFree).map((glob) => `**/${glob}`);
};
