import { type InvalidRequest, Sandbox, type Warning } from "@pi-cli-subagent/core";
import { type GitSteps, git, gitAnswer, gitLine, objectOf } from "@pi-cli-subagent/git";
import { pickVariables, printable, removeFolder } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { ApplyConflict } from "../apply/conflict.ts";
import { nameList, type RawPath, toText } from "../raw-path.ts";
import { draftState, type State } from "../state.ts";
import { compareTrees } from "../store.ts";
import { layoutOf, type Worktree } from "../worktree.ts";
import { BRANCHES, readHead } from "./head.ts";
import { mergeIntoCommit, workFolder } from "./merge-tree.ts";
import { checkBranchName } from "./name.ts";

export interface NewBranch {
  readonly name: string;
  readonly commit: string;
  /** `null` in a repository with no commit yet. */
  readonly parent: string | null;
}

interface Committed {
  readonly files: ReadonlyArray<string>;
  /** None is made for a change that is empty, or committed already. */
  readonly branch?: NewBranch;
  readonly warnings: ReadonlyArray<Warning>;
}

/** Commits the change to a new branch. It writes objects and that one ref, and runs no hook. */
export const commitToBranch = Effect.fnUntraced(
  function* (
    worktree: Worktree,
    state: State,
    name: string,
    message: string,
  ): GitSteps<Committed, ApplyConflict | InvalidRequest> {
    const [layout, cwd] = [layoutOf(worktree), worktree.origin];
    yield* checkBranchName(cwd, name);
    const changes = yield* compareTrees(layout, state.start, state.result);
    let conflicts: ReadonlyArray<RawPath> = [];
    for (const parent of yield* parentsToTry(cwd, state)) {
      const merged = yield* mergeIntoCommit(layout, cwd, state, changes, parent);
      if (merged._tag === "Conflict") {
        conflicts = merged.paths;
        continue;
      }
      // Drafted first, so that a full disk cannot fail an apply whose branch exists.
      const saveState = yield* draftState(layout, { ...state, committed: state.result });
      if (merged.paths.length === 0) return yield* Effect.as(saveState, { files: [], warnings: [] });
      const { commit, warnings } = yield* makeCommit(cwd, merged.tree, parent, message);
      // The empty old value makes git refuse a branch that has appeared meanwhile.
      const create = git(["update-ref", "--no-deref", "-m", "subagent apply", BRANCHES + name, commit, ""], { cwd });
      yield* Effect.uninterruptible(Effect.andThen(create, saveState));
      return { files: merged.paths.map(toText).sort(), branch: { name, commit, parent }, warnings };
    }
    const files = [...new Set(conflicts)].sort().map(toText);
    return yield* new ApplyConflict({
      message: `No branch was made, because the change builds on work that is in none of your commits: ${nameList(files)}`,
      hint: "Commit your own work in those files and try again, or apply the change without --branch.",
      files,
    });
  },
  (effect, worktree) => Effect.ensuring(effect, Effect.ignore(removeFolder(workFolder(layoutOf(worktree))))),
);

/** The branch that the run started on as it is now, then as it was, then wherever the user may have committed since. */
const parentsToTry = Effect.fnUntraced(function* (
  cwd: string,
  { startedOn }: State,
): GitSteps<ReadonlyArray<string | null>> {
  const names = [startedOn?.branch && BRANCHES + startedOn.branch, startedOn?.commit].filter(Boolean);
  const earlier = yield* Effect.forEach(names, (name) => objectOf({ cwd }, `${name}^{commit}`));
  const found = [...earlier, (yield* readHead(cwd)).commit].flatMap((commit) => commit ?? []);
  return found.length > 0 ? [...new Set(found)] : [null];
});

const ROLES = ["AUTHOR", "COMMITTER"];
const IDENTITY = ["EMAIL", ...ROLES.flatMap((role) => [`GIT_${role}_NAME`, `GIT_${role}_EMAIL`])];
const NO_IDENTITY: Warning = {
  kind: "no-identity",
  message:
    "git does not know who you are, so the commit names subagent@localhost. Set user.name and user.email, then run `git commit --amend --reset-author` on the branch.",
};

const makeCommit = Effect.fnUntraced(function* (
  cwd: string,
  tree: string,
  parent: string | null,
  message: string,
): GitSteps<{ readonly commit: string; readonly warnings: ReadonlyArray<Warning> }> {
  const own = pickVariables((yield* Sandbox).host, IDENTITY);
  const unknown = yield* Effect.filter(ROLES, (role) =>
    Effect.map(gitAnswer(["var", `GIT_${role}_IDENT`], { cwd, env: own }), (identity) => identity === undefined),
  );
  const ours = unknown.flatMap((role) => [
    [`GIT_${role}_NAME`, "subagent"],
    [`GIT_${role}_EMAIL`, "subagent@localhost"],
  ]);
  const options = { cwd, env: { ...own, ...Object.fromEntries(ours) }, input: `${printable(message).trim()}\n` };
  const commit = yield* gitLine(["commit-tree", tree, ...(parent ? ["-p", parent] : [])], options);
  return { commit, warnings: unknown.length > 0 ? [NO_IDENTITY] : [] };
});
