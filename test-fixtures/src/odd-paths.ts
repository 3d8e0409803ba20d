import { mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { World } from "./make-world.ts";

const ODD = `it's [b] (c) {d}, $USER & 100% é`;

/**
 * Renames a world's home and repository to names that a shell, a glob or a template would misread, and gives the new
 * paths. Write its files first: the world's own helpers know only the old paths.
 */
export const moveToOddPaths = (world: World, more = ""): Pick<World, "home" | "repo"> => {
  const [home, repo] = [join(world.root, `home ${ODD}${more}`), join(world.root, `repo ${ODD}${more}`)];
  renameSync(world.home, home);
  renameSync(world.repo, repo);
  mkdirSync(world.home);
  Object.assign(world.env, { HOME: home, USER: "ada" });
  return { home, repo };
};
