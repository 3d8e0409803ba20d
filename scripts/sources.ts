import { posix } from "node:path";
import { ENTRIES } from "./packages.ts";

export interface Source {
  /** From the top of the repository: `packages/core/src/index.ts`. */
  readonly path: string;
  readonly text: string;
}

const IMPORT = /^(?:import|export)( type)?\b(?:[^;"`=]*\bfrom)? "([^"]+)"|\bimport\(\s*"([^"]+)"/gm;

export const importsIn = (text: string): Array<{ readonly specifier: string; readonly isType: boolean }> =>
  [...text.matchAll(IMPORT)].map(([, type, fixed, dynamic]) => ({ specifier: fixed ?? dynamic ?? "", isType: !!type }));

/** The file of ours that the file at `path` means by a specifier. */
export const resolveImport = (path: string, specifier: string): string | undefined => {
  if (specifier.startsWith(".")) return posix.join(posix.dirname(path), specifier);
  const fixture = /^@pi-cli-subagent\/test-fixtures\/(.+)/.exec(specifier)?.[1];
  return fixture ? `test-fixtures/src/${fixture}.ts` : ENTRIES.get(specifier);
};
