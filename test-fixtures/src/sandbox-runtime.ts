import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { World } from "./make-world.ts";

export const isMacOS: boolean = process.platform === "darwin";

export const withSandboxRuntime = <W extends World>(world: W): W => {
  world.env.SUBAGENT_FENCE = "sandbox-runtime";
  return world;
};

const withCp = <W extends World>(world: W, script: string): W => {
  const folder = join(world.root, "cp-bin");
  mkdirSync(folder);
  writeFileSync(join(folder, "cp"), `#!/bin/sh\n[ "$1" = --reflink=always ] && ${script}\nexec /bin/cp "$@"\n`, {
    mode: 0o755,
  });
  world.env.PATH = `${folder}:${world.env.PATH}`;
  return world;
};

/** Few Linux disks can clone, so a stand-in for `cp` copies when it is asked to. A Mac really clones. */
export const withClones = <W extends World>(world: W): W => withCp(world, "shift");

/** On Linux, as on a disk that cannot clone. */
export const withoutClones = <W extends World>(world: W): W =>
  withCp(world, '{ echo "cp: failed to clone: Operation not supported" >&2; exit 1; }');
