// Follows the guide to gating pushes, with the real git, husky and lefthook.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { configure } from "@pi-cli-subagent/test-fixtures/cli";
import { codeBlocks } from "@pi-cli-subagent/test-fixtures/examples";
import { followGuide } from "@pi-cli-subagent/test-fixtures/guide";
import { PICKY_REVIEWER } from "@pi-cli-subagent/test-fixtures/hooks";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";

const PAGE = "docs/guides/pushes.md";

it("gates the push of a branch that is not checked out, under plain git, husky and lefthook", async () => {
  const world = testWorld();
  configure(world, PICKY_REVIEWER);
  const next = followGuide(world, PAGE);
  const sh = (line: string, cwd: string) => spawnSync("sh", ["-ec", line], { cwd, env: world.env, encoding: "utf8" });
  const [origin = "", husky = "", lefthook = ""] = ["origin 1.git", "husky", "lefthook"].map((name) =>
    join(world.root, name),
  );
  const commitToFeature = (text: string): void => {
    world.git("switch", "-q", "feature");
    world.commit({ "a.js": `${text}\n` });
    world.git("switch", "-q", "main");
  };
  world.git("clone", "-q", "--bare", ".", origin);
  world.git("remote", "add", "origin", origin);
  world.git("fetch", "-q");
  world.git("branch", "feature");
  commitToFeature("bad");
  for (const clone of [husky, lefthook]) {
    world.git("clone", "-q", origin, clone);
    world.git("-C", clone, "fetch", "-q", world.repo, "feature:feature");
  }

  await next();
  expect(sh("husky", husky).status).toBe(0);
  await next({ cwd: husky });
  await next({ cwd: lefthook });
  world.write({ [join(lefthook, "lefthook.yml")]: codeBlocks(PAGE, "yaml").join("") });
  expect(sh("lefthook install", lefthook).status).toBe(0);
  for (const clone of [husky, lefthook])
    expect(sh("git push origin feature 2>&1", clone)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/1 commit for feature.*The push is refused: it has 1 finding/s),
    });

  const { stderr } = await next({ exit: 1 });
  await next({ fill: { FINDING: /subagent dismiss (\w+) /.exec(stderr)?.[1] ?? "" } });
  commitToFeature("bad again");
  await next();
  expect(world.git("ls-remote", "origin", "feature")).toContain(world.git("rev-parse", "feature").trim());
});
