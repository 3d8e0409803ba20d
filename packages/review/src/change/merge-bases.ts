import { type GitSteps, gitLine, tryGit } from "@pi-cli-subagent/git";
import * as Effect from "effect/Effect";
import type { Range } from "./range.ts";
import type { Snapshot } from "./snapshot.ts";

/** Fixed, so that the same commits give the same base. */
const IDENTITY = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "subagent"],
    [`GIT_${role}_EMAIL`, "subagent@localhost"],
    [`GIT_${role}_DATE`, "@0 +0000"],
  ]),
);

const TOO_WIDE =
  "git could not work out the merge, which takes git 2.38 or later, so this review includes the work that was merged in.";

/**
 * Gives a range with several bases a single one: their merge, made in the snapshot. A conflict stays in it with its
 * markers, so the change shows how that was resolved.
 */
export const mergeBases = Effect.fnUntraced(function* ({ own }: Snapshot, range: Range): GitSteps<Range> {
  let { base } = range;
  if (base === undefined) return range;
  for (const other of range.otherBases ?? []) {
    const merge = ["merge-tree", "--write-tree", "--no-messages", "--allow-unrelated-histories", base, other];
    const { code, stdout } = yield* tryGit(merge, own);
    const [tree] = /^[0-9a-f]{40,64}$/m.exec(stdout.toString()) ?? [];
    if (tree === undefined || (code !== 0 && code !== 1)) return { ...range, base, warning: TOO_WIDE };
    const commit: string[] = ["commit-tree", "-m", "Before the change", "-p", base, "-p", other, tree];
    base = yield* gitLine(commit, { ...own, env: { ...own.env, ...IDENTITY } });
  }
  return { ...range, base };
});
