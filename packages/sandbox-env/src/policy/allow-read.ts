import { join, relative } from "node:path";
import type { HiddenPath, Warning } from "@pi-cli-subagent/core";
import { isWithin, pathAndParents, realPath } from "@pi-cli-subagent/system";

export interface Allowed {
  readonly typed: string;
  /** `undefined` where nothing may be opened for it. */
  readonly real: string | undefined;
}

/** A link in the repository may have come with a commit, so it never chooses what is opened. */
export const resolveAllowed = (typed: string, trees: ReadonlyArray<string>): Allowed => {
  const isInTrees = (path = ""): boolean => trees.some((tree) => isWithin(tree, path));
  const real = realPath(typed);
  const top = pathAndParents(typed).findLast((path) => isInTrees(realPath(path)));
  const isDirect = top === undefined || real === join(realPath(top) ?? top, relative(top, typed));
  return { typed, real: isDirect ? real : undefined };
};

/** A missing path gets no warning: one list in the settings serves many projects and machines. */
export const allowanceWarnings = (
  { typed, real }: Allowed,
  hidden: ReadonlyArray<HiddenPath>,
): ReadonlyArray<Warning> => {
  const warning = (message: string): ReadonlyArray<Warning> => [{ kind: "allow-read", message }];
  if (real === undefined) {
    const target = realPath(typed);
    return target
      ? warning(
          `${typed} is a link in the project, so --allow-read does not follow it to ${target}. Name that path itself.`,
        )
      : [];
  }
  return hidden.some(({ path }) => isWithin(path, real))
    ? warning(
        `${typed} stays hidden: --allow-read never opens a login, a conversation, subagent's own files or a denied path.`,
      )
    : [];
};
