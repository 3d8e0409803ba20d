import type { HiddenPath, Warning } from "@pi-cli-subagent/core";
import { isWithin, pathAndParents, realPath } from "@pi-cli-subagent/system";

export interface Allowed {
  readonly typed: string;
  /** `undefined` where nothing may be opened for it. */
  readonly real: string | undefined;
}

/** A link in the repository may have come with a commit, so it never chooses what is opened outside. */
export const resolveAllowed = (typed: string, trees: ReadonlyArray<string>): Allowed => {
  const isInTrees = (path = ""): boolean => trees.some((tree) => isWithin(tree, path));
  const real = realPath(typed);
  const startsInside = pathAndParents(typed).some((path) => path !== typed && isInTrees(realPath(path)));
  return { typed, real: startsInside && !isInTrees(real) ? undefined : real };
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
          `${typed} is a link out of the project, so --allow-read does not follow it to ${target}. Name that path itself.`,
        )
      : [];
  }
  return hidden.some(({ path }) => isWithin(path, real))
    ? warning(
        `${typed} stays hidden: --allow-read never opens a login, a conversation, subagent's own files or a denied path.`,
      )
    : [];
};
