import { dirname, join, relative, resolve, sep } from "node:path";
import { findRepository, mainTreeOf } from "@pi-cli-subagent/git";
import { futureRealPath, isWithin, realPath, textOf } from "@pi-cli-subagent/system";
import type { ProjectSettings } from "./settings.ts";

/** A linked worktree, and the tree that it was added to. For a bare repository, that is its git folder. */
interface Link {
  readonly tree: string;
  readonly main: string;
}

/** The entries of `projects` that apply in a folder, the farthest first. */
export const projectsAt = (
  projects: Readonly<Record<string, ProjectSettings>>,
  folder: string,
): ReadonlyArray<ProjectSettings> => {
  if (Object.keys(projects).length === 0) return [];
  const real = futureRealPath(folder);
  const links = linksAbove(real);
  const places = [real, ...links.map(({ tree, main }) => join(main, relative(tree, real)))];
  const matches = Object.entries(projects).flatMap(([path, entry]) => {
    const top = futureRealPath(path);
    // Of two that are equally near, the entry for the linked worktree itself wins.
    const distances = places.flatMap((place, at) =>
      isWithin(top, place) ? [depthOf(place) - depthOf(top) + (at === 0 ? 0 : 0.5)] : [],
    );
    return distances.length === 0 ? [] : [{ entry, distance: Math.min(...distances) }];
  });
  return matches.sort((a, b) => b.distance - a.distance).map(({ entry }) => hideInLinks(entry, links));
};

const depthOf = (path: string): number => path.split(sep).filter(Boolean).length;

/** There may be a submodule between the folder and its linked worktree. */
const linksAbove = (folder: string): ReadonlyArray<Link> => {
  const repository = findRepository(folder);
  if (repository === undefined) return [];
  const { root, gitDirs } = repository;
  const [own, shared] = gitDirs;
  const outer = dirname(root) === root ? [] : linksAbove(dirname(root));
  // Any folder can claim to be linked. Only the repository's own list of worktrees proves it.
  const listed = realPath(resolve(own, textOf(join(own, "gitdir")) ?? "."));
  if (shared === undefined || !isWithin(shared, own) || listed !== join(root, ".git")) return outer;
  return [{ tree: root, main: mainTreeOf(repository) ?? shared }, ...outer];
};

/** A path that is hidden in the project is hidden in the linked worktree too. */
const hideInLinks = (entry: ProjectSettings, links: ReadonlyArray<Link>): ProjectSettings => ({
  ...entry,
  denyRead: entry.denyRead?.flatMap((path) => {
    const real = futureRealPath(path);
    const around = links.filter(({ tree, main }) => isWithin(main, real) && !isWithin(tree, real));
    return [path, ...around.map(({ tree, main }) => join(tree, relative(main, real)))];
  }),
});
