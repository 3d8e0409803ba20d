import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { killLeftovers, namesIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, it } from "vitest";

const ADAPTERS = { claude, codex };
/** Codex's flag stands for the user who trusts the hook under /hooks. */
const HEADLESS = {
  claude: ["-p", "Go.", "--output-format", "stream-json", "--verbose"],
  codex: ["exec", "--dangerously-bypass-hook-trust", "Go."],
};

/** Both agents get the hook from `setup`, and only the host's may fire. The host changes a.js before each stop. */
const hostWith = async (host, other, review) => {
  const world = testWorld();
  killLeftovers(world.repo);
  world.env.CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC = "1";
  const reviewer = await scriptAgent(world, ADAPTERS[other], review);
  const model = await scriptAgent(world, ADAPTERS[host], (_, turn) => {
    world.write({ "a.js": `attempt(${turn});\n` });
    return "Done.";
  });
  for (const name of [host, other]) expect(await cli(world, ["setup", name, "--stop-hook"])).toMatchObject({ code: 0 });
  const prompt = async () => {
    const session = promisify(execFile)(host, HEADLESS[host], { cwd: world.repo, env: world.env, timeout: 200_000 });
    session.child.stdin.end();
    const { stdout, stderr } = await session;
    await until(() => namesIn(world.repo).length === 0);
    return stdout + stderr;
  };
  return { model, reviewer, prompt };
};

const finds = (_, turn) => ({
  data: { summary: "", findings: [{ file: "a.js", line: 1, severity: "high", title: `Defect ${turn}`, detail: "x" }] },
});

describe.each([
  ["claude", "codex", /sent back twice/, /not fully reviewed.*401/],
  // `codex exec` does not print a hook's message.
  ["codex", "claude", /Stop Blocked.*Stop Blocked.*Stop Completed/s, /Stop Completed/],
])("the real %s, reviewed by the real %s, both with a scripted model", (host, other, atLast, onFailure) => {
  it("is sent back twice with the findings, and then let go", async () => {
    const { model, reviewer, prompt } = await hostWith(host, other, finds);
    const shown = await prompt();
    const told = model.requests.map(({ body }) => [...new Set(JSON.stringify(body).match(/Defect \d/g))]);
    expect(told).toEqual([[], ["Defect 0"], ["Defect 0", "Defect 1"]]);
    expect(reviewer.requests.map((request) => /attempt\(\d/.exec(request.prompt)?.[0])).toEqual(
      [0, 1, 2].map((turn) => `attempt(${turn}`),
    );
    expect(shown).toMatch(atLast);
  }, 240_000);

  it("is let go when the reviewer's login is refused", async () => {
    const { model, reviewer, prompt } = await hostWith(host, other, [{ status: 401 }]);
    const shown = await prompt();
    expect([model.requests.length, reviewer.requests.length > 0]).toEqual([1, true]);
    expect(shown).toMatch(onFailure);
  });
});
