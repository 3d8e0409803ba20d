import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { InvalidRequest, type RunError, type Sandbox } from "@pi-cli-subagent/core";
import { git } from "@pi-cli-subagent/sandbox-env/internal";
import * as Effect from "effect/Effect";
import { gitAnswer, type Step } from "./run-git.ts";

export interface Repository {
  readonly root: string;
  readonly objects: string;
  /** The file that lists where a shallow clone's history stops; `undefined` in a whole one. */
  readonly shallow: string | undefined;
  readonly objectFormat: string;
  /** Stands in for the commit before the first. */
  readonly emptyTree: string;
  readonly head: string | undefined;
}

export const commitOf = (root: string, revision: string): Step<string | undefined> =>
  // In two steps, because ":/text" would take a suffix for part of its text.
  Effect.flatMap(objectOf(root, revision), (id) =>
    id === undefined ? Effect.undefined : objectOf(root, `${id}^{commit}`),
  );

const objectOf = (root: string, revision: string): Step<string | undefined> =>
  Effect.map(gitAnswer(["rev-parse", "--quiet", "--verify", "--end-of-options", revision], { cwd: root }), (id) =>
    id?.startsWith("^") ? undefined : id,
  );

const QUESTIONS = ["--show-object-format", "--is-shallow-repository", "--git-path", "objects", "--git-path", "shallow"];

export const openRepository = Effect.fnUntraced(function* (
  root: string,
): Effect.fn.Return<Repository, InvalidRequest | RunError, Sandbox> {
  const { code, stdout, stderr } = yield* git(["rev-parse", "--is-inside-work-tree", ...QUESTIONS], { cwd: root });
  const [inTree, objectFormat = "sha1", isShallow, objects = "", shallow = ""] = stdout.toString("utf8").split("\n");
  if (code !== 0 || inTree !== "true") {
    return yield* new InvalidRequest({
      message: `A review needs a git working tree, and git finds none at ${root}. ${stderr.trim()}`.trim(),
      hint: "Run it inside a repository, or name one with --cwd.",
    });
  }
  return {
    root,
    objects: resolve(root, objects),
    shallow: isShallow === "true" ? resolve(root, shallow) : undefined,
    objectFormat,
    emptyTree: createHash(objectFormat).update("tree 0\0").digest("hex"),
    head: yield* objectOf(root, "HEAD"),
  };
});
