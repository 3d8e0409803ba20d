import { readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cli, configure } from "@pi-cli-subagent/test-fixtures/cli";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";

const spending = (usage, ending = "done('ok')") => script(`await usage(${JSON.stringify(usage)}); await ${ending}`);

it("totals tokens and cost, and shows what nobody reported as unknown", async () => {
  const world = testWorld();
  configure(world);
  const linked = join(world.home, "linked");
  world.git("worktree", "add", "-q", linked);
  expect(await cli(world, ["usage"])).toMatchObject({ code: 0, stdout: "There are no runs on record.\n" });

  await cli(world, ["run", "stand-in:big", spending({ inputTokens: 1000, outputTokens: 200, costUsd: 0.5 })]);
  await Promise.all([
    cli(world, ["run", "stand-in:small", spending({ cacheReadTokens: 30 }, "fail('agent-error', 'no')")]),
    cli(world, ["run", "stand-in", "Report nothing", "--cwd", linked]),
  ]);
  expect((await cli(world, ["usage"])).stdout).toBe(`RUNS  TOKENS         COST            AGENT
3     at least 1.2k  at least $0.50  stand-in

RUNS  TOKENS         COST            MODEL
1     1.2k           $0.50           stand-in:big
1     30             unknown         stand-in:small
1     unknown        unknown         stand-in, model unknown

RUNS  TOKENS         COST            REPOSITORY
3     at least 1.2k  at least $0.50  ${world.repo}

3 runs on record · tokens at least 1.2k · cost at least $0.50
1 run reported no tokens. 2 runs reported no cost.
`);

  const runs = join(world.home, ".local/state/subagent/runs");
  const oldest = readdirSync(runs)
    .sort()
    .find((name) => /^\d/.test(name));
  const aged = join(runs, oldest.replace(/^\d{4}/, "2020"));
  renameSync(join(runs, oldest), aged);
  expect(JSON.parse((await cli(world, ["usage", "--since", "7d", "--json"])).stdout)).toMatchObject({
    since: "7d",
    total: { runs: 2, tokens: 30, inputTokens: null, costUsd: null, runsWithoutTokens: 1, runsWithoutCost: 2 },
  });

  writeFileSync(join(aged, "request.json"), "{");
  expect(await cli(world, ["usage"])).toMatchObject({
    stdout: expect.stringContaining("2 runs on record"),
    stderr: expect.stringMatching(/skipped: The record of run \w+ is damaged/),
  });
  expect(await cli(world, ["usage", "--since", "last week"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"last week" is not an age.'),
  });
});
