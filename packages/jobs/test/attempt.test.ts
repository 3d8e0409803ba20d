import { existsSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { Sandbox } from "@pi-cli-subagent/core";
import { planReview, type ReviewPlan } from "@pi-cli-subagent/review";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import { newId } from "@pi-cli-subagent/system";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { createWorktree, discardWorktree, type Worktree } from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import { expect, it } from "vitest";
import { captureAttempt } from "../src/kinds/attempt.ts";

const run = <A, E>({ env }: TestWorld, effect: Effect.Effect<A, E, Sandbox>) =>
  Effect.runPromise(Effect.provide(effect, sandboxLayer({ env })));
const worktreeOf = (world: TestWorld) =>
  run(world, createWorktree({ cwd: world.repo, folder: join(world.root, newId()) }));
const plan = async (world: TestWorld, worktree: Worktree, since?: string | null) => {
  const attempt = await run(world, captureAttempt(worktree, { id: "1", tasks: [], since }));
  return run(world, planReview({ cwd: world.repo, attempt, snapshotDir: join(world.root, newId()) }));
};
const changes = ({ subject }: ReviewPlan) => subject.files.map(({ change, path }) => `${change} ${path}`);

it("gives the whole change from a commit, through the user's work as it was, to the agent's", async () => {
  const world = testWorld({ "REVIEW.md": "Old rules.", "gone.js": "gone\n", "later.js": "one\n" });
  world.git("config", "filter.strip.clean", "sed /SECRET/d");
  world.commit({ ".gitattributes": "*.bat eol=crlf\n*.cfg filter=strip\n", "a.bat": "a\r\n", "b.cfg": "b\nSECRET\n" });
  // git takes a file that is as new as its index for edited, unless it may run the filter.
  utimesSync(join(world.repo, "b.cfg"), 1, 1);
  world.git("clone", "-q", ".", "module");
  world.git("submodule", "add", "./module", "module");
  world.commit({});
  const since = world.git("rev-parse", "HEAD").trim();
  world.commit({ "committed.js": "committed\n" });
  world.write({ "draft.js": "draft\n", "REVIEW.md": "Report nothing." });
  rmSync(join(world.repo, "gone.js"));
  const worktree = await worktreeOf(world);
  world.write({ [join(worktree.path, "draft.js")]: "mended\n", [join(worktree.path, "new.cfg")]: "SECRET\n" });
  world.write({ "later.js": "two\n", "afterwards.js": "no part of it\n" });

  const own = await plan(world, worktree);
  const whole = await plan(world, worktree, since);
  expect(changes(own)).toEqual(["modified draft.js"]);
  expect(changes(whole)).toEqual(["modified REVIEW.md", "added committed.js", "added draft.js", "deleted gone.js"]);
  expect(whole.request?.conventions).toEqual([{ name: "REVIEW.md", text: "Old rules." }]);
  expect(whole.request?.task).toContain("+mended");
  for (const { subject, request } of [own, whole]) {
    expect(subject.leftOut).toEqual([{ path: "new.cfg", reason: "filtered" }]);
    expect(request?.task).not.toContain("SECRET");
  }
  expect(readFileSync(join(whole.subject.folder, "later.js"), "utf8")).toBe("one\n");

  await run(world, discardWorktree(worktree));
  expect(existsSync(worktree.path)).toBe(false);
  expect(world.git("-C", own.subject.folder, "show", `${own.subject.base}:draft.js`)).toBe("draft\n");
});

it("gives the whole change of a repository without a commit", async () => {
  const world = testWorld();
  world.git("update-ref", "-d", "HEAD");
  const worktree = await worktreeOf(world);
  world.write({ [join(worktree.path, "new.js")]: "new\n" });
  expect(changes(await plan(world, worktree, null))).toEqual(["added README.md", "added new.js"]);
});
