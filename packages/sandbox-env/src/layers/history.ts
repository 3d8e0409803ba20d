import { join } from "node:path";
import type { Access, Policy } from "@pi-cli-subagent/core";
import { findRepository } from "@pi-cli-subagent/git";
import { isWithin, realPaths, textOf } from "@pi-cli-subagent/system";

const ALTERNATES = "objects/info/alternates";

/**
 * A copy's git folder borrows the user's objects, which the copy covers when it is shown in their tree's place.
 * So those are shown at `place`, and git is told to look there.
 */
export const keepHistory = ({ gitDirs: [gitDir] }: Policy, origin: string, place: string): Access => {
  const shared = findRepository(origin)?.gitDirs.at(-1);
  const lines = gitDir && textOf(join(gitDir, ALTERNATES))?.split("\n");
  if (!lines || shared === undefined || !isWithin(origin, shared)) return {};
  const objects = join(shared, "objects");
  const others = lines.filter((line) => line !== objects && line !== JSON.stringify(objects));
  return {
    binds: realPaths([objects]).map((source) => ({ source, target: place })),
    masks: [{ path: join(gitDir, ALTERNATES), content: `${[...others, JSON.stringify(place)].join("\n")}\n` }],
  };
};
