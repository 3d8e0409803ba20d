import type { Warning } from "@pi-cli-subagent/core";
import { type Git, type GitSteps, gitAnswer, objectOf } from "@pi-cli-subagent/git";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Head, State } from "../state.ts";

export const BRANCHES = "refs/heads/";

export const readHead = (root: string): Git<Head> =>
  Effect.map(
    Effect.all(
      [gitAnswer(["symbolic-ref", "--quiet", "HEAD"], { cwd: root }), objectOf({ cwd: root }, "HEAD^{commit}")],
      {
        concurrency: 2,
      },
    ),
    ([ref, commit]) => ({ branch: ref?.replace(BRANCHES, "") ?? null, commit: commit ?? null }),
  );

/** Says so when the user is no longer on the branch that the run started on. */
export const branchWarnings = Effect.fnUntraced(function* (
  origin: string,
  { startedOn }: State,
): GitSteps<ReadonlyArray<Warning>> {
  if (startedOn === undefined) return [];
  const now = yield* readHead(origin);
  if (now.branch === startedOn.branch) return [];
  const message = `The run started on ${describe(startedOn)}, and you are now on ${describe(now)}.`;
  return [{ kind: "other-branch", message }];
});

const describe = ({ branch, commit }: Head): string =>
  branch === null ? `a detached head at ${commit?.slice(0, 12)}` : `the branch ${oneLine(branch, 200)}`;
