import { dirname, join, sep } from "node:path";
import type { PlanHost } from "@pi-cli-subagent/plugin-host";

/** The folder and each one above it. */
export const withParents = (folder: string): ReadonlyArray<string> =>
  dirname(folder) === folder ? [folder] : [folder, ...withParents(dirname(folder))];

/** The folders whose settings an agent may load. The home folder's are the user's own, unless it is the repository. */
export const projectFolders = ({ policy, home }: PlanHost): ReadonlyArray<string> =>
  withParents(policy.cwd).filter((folder) => folder !== home || policy.root === home);

/** The run's view of the user's cache, whose writes are thrown away, or else an empty folder. */
export const cacheFolder = ({ commandEnv, tmpDir }: PlanHost): string =>
  commandEnv.XDG_CACHE_HOME?.startsWith(tmpDir + sep) ? commandEnv.XDG_CACHE_HOME : join(tmpDir, "agent-cache");
