import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Files, PROJECT_ROOT, type World } from "../make-world.ts";

/** Where `scripts/system-tools.mjs` puts what it takes from conda-forge. */
export const CONDA_TOOLS: string = join(PROJECT_ROOT, ".cache/toolchains/bin");

/** A small project with a real toolchain. Its code has `a + b`, and where 2 and 3 give N its tests say "the sum is N". */
export interface SampleProject {
  readonly name: string;
  /** A file that shows that the toolchain is installed. */
  readonly needs: string;
  /** Sets up the user's shell in the world, and gives the project's files, with any for the home folder. */
  readonly create: (world: World) => Files;
  readonly ignored: ReadonlyArray<string>;
  /** What the user ran once, to install the dependencies. It needs no network. */
  readonly install: string;
  /** What the user ran after their own test runs, to leave a cache cold. */
  readonly clean?: string;
  readonly test: string;
  /** The file that holds `a + b`. */
  readonly source: string;
}

export const addToPath = (world: World, folder: string): void => {
  world.env.PATH = `${folder}${delimiter}${world.env.PATH}`;
};

/** Makes a program at `path` that starts another. */
export const writeLauncher = (world: World, path: string, program: string): void => {
  world.write({ [path]: `#!/bin/sh\nexec '${program}' "$@"\n` });
  chmodSync(path, 0o755);
};
