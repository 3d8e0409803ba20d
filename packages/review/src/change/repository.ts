import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { InvalidRequest } from "@pi-cli-subagent/core";
import {
  type GitLocation,
  type GitOptions,
  type GitSteps,
  gitText,
  locateRepository,
  objectOf,
  tryGit,
} from "@pi-cli-subagent/git";
import * as Effect from "effect/Effect";

export interface Repository extends Omit<GitLocation, "env"> {
  /** Runs git in it, with the caller's index, objects and settings. */
  readonly user: GitOptions;
  readonly isBare: boolean;
  /** The folders that hold its objects, as the lines of an `alternates` file. */
  readonly objects: ReadonlyArray<string>;
  /** The file that lists where a shallow clone's history stops; `undefined` in a whole one. */
  readonly shallow: string | undefined;
  readonly objectFormat: string;
  /** Stands in for the commit before the first. */
  readonly emptyTree: string;
  readonly head: string | undefined;
}

const QUESTIONS = ["--show-object-format", "--is-shallow-repository", "--git-path", "objects", "--git-path", "shallow"];

export const openRepository = Effect.fnUntraced(function* (cwd: string): GitSteps<Repository, InvalidRequest> {
  const { env, ...location } = yield* locateRepository(cwd);
  const { root } = location;
  const user = { cwd: root, env };
  const { code, stdout, stderr } = yield* tryGit(["rev-parse", "--is-inside-work-tree", ...QUESTIONS], user);
  const [inTree, objectFormat = "sha1", isShallow, objects = "", shallow = ""] = stdout.toString("utf8").split("\n");
  if (code !== 0) {
    return yield* new InvalidRequest({
      message: `A review needs a git working tree, and git finds none at ${root}. ${stderr.trim()}`.trim(),
      hint: "Run it inside a repository, or name one with --cwd.",
    });
  }
  // While a push is being received, the repository's own objects are only an alternate of the new ones.
  const counts = env.GIT_ALTERNATE_OBJECT_DIRECTORIES ? yield* gitText(["count-objects", "-v"], user) : "";
  return {
    ...location,
    user,
    isBare: inTree !== "true" || root === env.GIT_DIR,
    objects: [resolve(root, objects), ...(counts.match(/(?<=^alternate: ).+/gm) ?? [])],
    shallow: isShallow === "true" ? resolve(root, shallow) : undefined,
    objectFormat,
    emptyTree: createHash(objectFormat).update("tree 0\0").digest("hex"),
    head: yield* objectOf(user, "HEAD"),
  };
});
