// A shadow repository is a private git folder of ours. The user's repository does not know of it, and is only read.

import { appendFile, copyFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type FileError, onDisk, unlessMissing } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Git } from "./error.ts";
import { git } from "./run.ts";
import type { GitOptions } from "./spawn.ts";

/** This file outranks every `.gitattributes`, so no filter or conversion runs and no text can pose as binary. */
const ATTRIBUTES = "* -text -filter -ident -working-tree-encoding !eol !diff !merge\n";

export interface ShadowFiles {
  /** Is added to the end of its `config`. */
  readonly config?: string | Uint8Array;
  /** Its `info/exclude`. */
  readonly exclude?: string | Uint8Array;
  /** The folders whose objects it borrows, each as a line of an `alternates` file. */
  readonly alternates?: ReadonlyArray<string>;
  /** The file that lists where the borrowed history stops. A whole clone has none. */
  readonly shallow?: string | undefined;
  /** Its branches and tags, as `packed-refs` holds them. */
  readonly refs?: Uint8Array;
  /** The commit that its `HEAD` names. */
  readonly head?: string | undefined;
}

/** Makes a shadow repository at `gitDir`, which is where `options` must make git look for one. */
export const createShadow = (
  gitDir: string,
  options: GitOptions,
  { objectFormat, ...files }: ShadowFiles & { readonly objectFormat: string },
): Git<void> => {
  // `HEAD` and `packed-refs` are written as plain files.
  const env = { ...options.env, GIT_DEFAULT_REF_FORMAT: "files" };
  const init = git(["init", "--quiet", "--template=", `--object-format=${objectFormat}`], { ...options, env });
  return Effect.andThen(init, writeShadowFiles(gitDir, files));
};

/** `createShadow` without `git init`, for a folder that takes its whole `config` from another. */
export const writeShadowFiles = (
  gitDir: string,
  { config, exclude, alternates, shallow, refs, head }: ShadowFiles,
): Effect.Effect<void, FileError> =>
  onDisk(`make the git folder ${gitDir}`, async () => {
    const at = (name: string): string => join(gitDir, name);
    for (const folder of ["info", "objects/info", "refs"]) await mkdir(at(folder), { recursive: true });
    await writeFile(at("info/attributes"), ATTRIBUTES);
    if (config !== undefined) await appendFile(at("config"), config);
    if (exclude !== undefined) await writeFile(at("info/exclude"), exclude);
    if (alternates !== undefined) await writeFile(at("objects/info/alternates"), `${alternates.join("\n")}\n`);
    if (shallow !== undefined) await unlessMissing(copyFile(shallow, at("shallow")));
    if (refs !== undefined) await writeFile(at("packed-refs"), refs);
    if (head !== undefined) await writeFile(at("HEAD"), `${head}\n`);
  });
