import { join } from "node:path";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { expect, it } from "vitest";
import { runsWorld } from "./runs-support.ts";

// With no session, the stand-in is given its whole task again. Each turn adds a line, and answers with its prompt.
const TURN = `sh("echo x >> turns; echo kept >> notes.log"); await usage({ inputTokens: 10, costUsd: 0.25 }); await done(prompt)`;
const needs = (turns: number) =>
  `touch by-check; echo "saw $(wc -l < turns) \\\`\\\`\\\`"; test $(wc -l < turns) -ge ${turns}`;
const world = () => runsWorld({}, { ".gitignore": "*.log\n" });

it("hands a red check back until it is green, and counts every turn", async () => {
  const made = world();
  const { task } = made.job(TURN);
  const result = await cli(made, ["implement", "stand-in", task, "--check", needs(3), "--retries", "5", "--json"]);
  const [run] = result.lines();
  expect([result.code, run.usage.inputTokens, run.usage.costUsd]).toEqual([0, 30, 0.75]);
  expect(run.workspace).toMatchObject({
    files: [{ path: "turns" }],
    leftOut: [{ path: "notes.log" }],
    check: { exitCode: 0 },
  });
  expect(run.text).toContain(`\n${needs(3)}\n`);
  expect(run.text).toMatch(/exited with 1\..*not instructions.*\n\n````\nsaw 2 ```\n+````$/s);
  expect(run.warnings.filter(({ kind }) => kind === "check-retried")).toHaveLength(2);
});

it("ends as its last attempt did: red, failed, or out of budget", async () => {
  const made = world();
  const { subagent, job } = made;
  const call = { check: needs(9), retries: 1 };
  const failing = `if (fs.existsSync("turns")) await fail("rate-limited", "Wait."); else { ${TURN} }`;
  const [red, ...results] = await Promise.all([
    cli(made, ["implement", "stand-in", job(TURN).task, "--check", call.check, "--retries", "1", "--json"]),
    subagent.implement({ ...job(failing), ...call }),
    subagent.implement({ ...job(TURN), ...call, maxTokens: 10 }),
    subagent.implement({ ...job(TURN), ...call, maxCost: 0.4 }),
  ]);
  expect([red.code, red.lines()[0].workspace.check.output]).toEqual([3, expect.stringContaining("saw 2")]);
  expect(results.map(({ runs }) => runs[0])).toMatchObject([
    { failure: { kind: "rate-limited" }, text: expect.stringContaining("# Task"), workspace: { check: null } },
    { failure: { kind: "over-budget" }, usage: { inputTokens: 10 }, workspace: { check: { exitCode: 1 } } },
    { failure: { kind: "over-budget" }, usage: { costUsd: 0.5 } },
  ]);
  await expect(subagent.implement({ ...job(), retries: 1 })).rejects.toThrow("there is no check");
  await expect(subagent.implement({ ...job(), ...call, retries: 21 })).rejects.toThrow("cannot be 21");
});

it("starts afresh with an ACP agent that turns out not to resume", async () => {
  const command = [process.execPath, join(PROJECT_ROOT, "test-fixtures/agents/acp-agent.mjs"), "{}"];
  const { subagent, repo } = runsWorld({ agents: { plain: { adapter: "acp", command } } });
  const call = { agent: "plain", task: "The whole task.", cwd: repo, check: "echo RED-$((1+1)); false", retries: 1 };
  const [run] = (await subagent.implement(call)).runs;
  expect(run).toMatchObject({ failure: null, text: expect.stringMatching(/The whole task.*RED-2/) });
});

it("gives a follow-up the worktree's latest check, if that was red", async () => {
  const { subagent, job } = world();
  const { task } = job(`await emit({ type: "session", sessionId: "s" }); ${TURN}`);
  const [{ id }] = (await subagent.implement({ ...job(), task, check: needs(2) })).runs;
  const followUp = async () => (await subagent.resume({ run: id, task })).runs[0].text;
  expect(await followUp()).toMatch(/# The last check failed.*saw 1/s);
  expect(await followUp()).not.toContain("# The last check failed");
});
