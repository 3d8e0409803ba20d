import { posix } from "node:path";
import { resolveImport } from "../sources.ts";

export interface Repository {
  /** Every file that git does not ignore, from the top. */
  readonly files: ReadonlyArray<string>;
  readonly read: (path: string) => string;
}

/** What every test depends on: the fixtures, the manifests, the pinned versions, and how tests are built and run. */
const SHARED = /^(test-fixtures\/|scripts\/(packages\.ts|test\.ts)|[^/]+\.(json|yaml|ts)$)|(^|\/)package\.json$/;
/** Anything between quotes that could be a path or a specifier, in code and in the programs that code holds as text. */
const QUOTED = /(?<=["'`])[\w@./-]+(?=\\?["'`])/g;
/** Imports, and the uses of the project's root that spell their path out. */
const SPELLED_OUT = /^import [^;]+;|\(PROJECT_ROOT, "(test-fixtures\/[^"]+|[\w.-]+\/[\w./-]+)"\)/gm;
/** In what is left, these may lead to any file. */
const COMPUTED_PATH = /\b(PROJECT_ROOT|PAGES)\b|\b(programsIn|codeBlocks)\((?!"[\w.-]+\/)/;
/** These compute paths only from what their callers spell out, or reach nothing outside the fixtures. */
const SAFE_HELPERS = /^test-fixtures\/src\/(builds|examples|guide|make-world|plugins|record|recording)\.ts$/;

/** The files that one file may load or read. It errs towards too many, since a missing one could hide a failure. */
const usedBy = (path: string, { files, read }: Repository): ReadonlyArray<string> => {
  const under = (folder: string): string[] => files.filter((file) => file.startsWith(posix.join(folder, "/")));
  if (!/\.(ts|m?js|md)$/.test(path)) return [];
  const text = read(path);
  if (COMPUTED_PATH.test(text.replace(SPELLED_OUT, "")) && !SAFE_HELPERS.test(path)) return files;

  const named = (text.match(QUOTED) ?? []).flatMap((name) => [
    resolveImport(path, name) ?? posix.join(posix.dirname(path), name),
    // Without a slash, a name such as README.md is one of a test's own files.
    ...(name.includes("/") && !name.startsWith(".") ? [name, ...under(name)] : []),
  ]);
  const apps = [...text.matchAll(/\bbuilt\((?:"(\w+)")?/g)].flatMap(([, app]) => [
    "tsdown.app.ts",
    ...(app ? [`apps/${app}/src/main.ts`] : under("apps")),
  ]);
  // A source file that knows its own place may start a neighbour by a computed path, as the runtime does its worker.
  const sources = /^(packages|apps)\/[^/]+\/src/.exec(path)?.[0];
  return [...named, ...apps, ...(sources && text.includes("import.meta") ? under(sources) : [])];
};

/**
 * Gives the files on which a package's tests depend. Its manifest does not say: tests also reach other packages
 * through the fixtures, through Vitest's aliases and through the built apps, and they read the manual.
 */
export const testInputs = (repository: Repository): ((folder: string) => string[]) => {
  const uses = new Map<string, ReadonlyArray<string>>();
  const known = new Set(repository.files);
  return (folder) => {
    const reached = new Set(repository.files.filter((file) => file.startsWith(`${folder}/test/`)));
    // The loop also visits what it adds.
    for (const path of reached) {
      const used = uses.get(path) ?? usedBy(path, repository).filter((file) => known.has(file));
      uses.set(path, used);
      for (const file of used) reached.add(file);
    }
    return repository.files.filter((file) => reached.has(file) || SHARED.test(file));
  };
};
