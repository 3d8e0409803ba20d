import { isWithin, realPath, resolveUserPath } from "@pi-cli-subagent/system";
import type { Job } from "./job.ts";
import type { PerRun } from "./settings.ts";

export type CallFields = Omit<Job, "kind" | "agent"> & Pick<PerRun, "setup" | "check">;

export type Anchored<A> = A & { readonly cwd: string };

/** The call with absolute paths, which mean the same in a worktree, in a worker and in a follow-up. */
export const anchorPaths = <A extends CallFields>(call: A, home: string): Anchored<A> => {
  const cwd = resolveUserPath(home, ".", call.cwd ?? ".");
  const at = (path: string): string => resolveUserPath(home, cwd, path);
  return {
    ...call,
    cwd,
    project: call.project && resolveUserPath(home, ".", call.project),
    attach: call.attach?.map((item) => (typeof item === "string" ? at(item) : item)),
    addDirs: call.addDirs?.map(at),
    denyRead: call.denyRead?.map(at),
    allowRead: call.allowRead?.map(at),
  };
};

/** The caller's folder where it lies in `root`, and otherwise `root` itself. */
export const cwdWithin = (root: string, cwd: string): string => (isWithin(root, realPath(cwd) ?? cwd) ? cwd : root);
