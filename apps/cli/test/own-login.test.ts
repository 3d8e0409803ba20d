import { cli, configure } from "@pi-cli-subagent/test-fixtures/cli";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";

it("an agent reads an undeclared login in a folder of its own name, and no other tool's", async () => {
  const world = testWorld();
  configure(world);
  const logins = {
    "~/.stand-in/oauth_creds.json": "first ",
    "~/.config/stand-in/auth.json": "second ",
    "~/.other/auth.json": "third ",
  };
  world.write(logins);
  const task = script(`await done(sh("cat ${Object.keys(logins).join(" ")} 2>/dev/null"))`);
  expect((await cli(world, ["run", "stand-in", task])).stdout).toMatch(/^first second\W*$/);
});
