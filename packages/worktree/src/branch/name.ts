import { InvalidRequest } from "@pi-cli-subagent/core";
import { type GitSteps, gitText, tryGit } from "@pi-cli-subagent/git";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { BRANCHES, readHead } from "./head.ts";

/** Refuses a name that git would not take for a new branch. */
export const checkBranchName = Effect.fnUntraced(function* (cwd: string, name: string): GitSteps<void, InvalidRequest> {
  const refuse = (problem: string, hint: string): InvalidRequest =>
    new InvalidRequest({ message: `Cannot make the branch "${oneLine(name, 200)}": ${problem}.`, hint });
  // Not `check-ref-format --branch`, which takes "@{-1}" for the previous branch.
  const isPlain = !/^(-|refs\/|(HEAD|@)$)|\p{Cc}/u.test(name);
  if (!isPlain || (yield* tryGit(["check-ref-format", BRANCHES + name], { cwd })).code !== 0) {
    return yield* refuse(
      "that is not a valid name",
      "Give one such as fix/paging, with no space and none of ~^:?*[\\.",
    );
  }
  const branches = (yield* gitText(["for-each-ref", "--format=%(refname:lstrip=2)", BRANCHES], { cwd })).split("\n");
  if (branches.includes(name)) return yield* refuse("it exists already", "Give another name, or delete that branch.");
  const clash = branches.find((other) => other.startsWith(`${name}/`) || name.startsWith(`${other}/`));
  if (clash) return yield* refuse(`git cannot have it beside the branch ${oneLine(clash, 200)}`, "Give another name.");
  // Before the first commit, the current branch is not listed. Making it would leave the index behind it.
  if ((yield* readHead(cwd)).branch === name) return yield* refuse("you are on it", "Give another name.");
});
