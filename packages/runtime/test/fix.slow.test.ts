import { readFileSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { install } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import type { Step } from "@pi-cli-subagent/verify";
import { describe, expect, it } from "vitest";
import type { FixResult } from "../src/index.ts";
import { ADD, brokenWorld, CHECK, fixCall, MEND, playing } from "./fix-support.ts";
import { ownerOf } from "./runs-support.ts";

describe("the real Claude Code fixes and the real Codex reviews, on a scripted model", () => {
  const found = (...findings: object[]): Step => JSON.stringify({ summary: "Read.", findings });
  const edit = (shell: string): Step[] => [{ shell }, "Done."];
  const play = async (reviews: Step[], fixes: Step[], ...flags: string[]) => {
    const world = brokenWorld();
    const [reviewer, fixer] = [await scriptAgent(world, codex, reviews), await scriptAgent(world, claude, fixes)];
    const { code, stdout, stderr } = await cli(world, ["fix", "claude", "--check", CHECK, ...flags]);
    return {
      world,
      reviewer,
      fixer,
      code,
      stdout,
      stderr,
      result: (await world.subagent.show(/group (\w+)/.exec(stderr)?.[1] ?? stderr)) as FixResult,
    };
  };

  it("ends clean", async () => {
    const { world, code, stderr, result, fixer } = await play([found(ADD), found()], edit(MEND));
    expect([code, result.stop, result.runs.map(({ agent }) => agent)]).toEqual([
      0,
      "clean",
      ["codex", "claude", "codex"],
    ]);
    expect(stderr).toMatch(/^Start: codex reviewed: 1 finding to fix\n.*^Round 1: claude made a fix · check passed/ms);
    expect(fixer.requests[0]?.prompt).toMatch(/add subtracts.*# Check/s);
    expect((await cli(world, ["apply", "last"])).stderr).toBe("");
    expect(readFileSync(join(world.repo, "sum.js"), "utf8")).toContain("a + b; // new");
  });

  it("points out a deleted test to the reviewers and the user, and stops at the cap on rounds", async () => {
    const { code, stdout, result, reviewer } = await play([found(ADD)], edit("rm test/sum.js"), "--rounds", "1");
    expect([code, result.stop, result.rounds[0]?.check?.exitCode]).toEqual([3, "rounds", 0]);
    expect(reviewer.requests.at(-1)?.prompt).toContain('deleted "test/sum.js"');
    expect(stdout).toMatch(/HIGH add subtracts.*changed tests.*deleted test\/sum.js.*fix claude --from/s);
  });

  it("stops when the fixer only says that the finding is wrong", async () => {
    const { code, stdout, result, reviewer } = await play([found(ADD), found()], ["The finding is mistaken."]);
    expect([code, result.stop, result.findings.length, reviewer.requests.length]).toEqual([3, "no-progress", 1, 1]);
    expect(stdout).toMatch(/The finding is mistaken.*the sum is off/s);
  });

  it("stops when a finding is unfixed twice", async () => {
    const { code, result } = await play([found(ADD)], [...edit("echo // a >> sum.js"), ...edit("echo // b >> sum.js")]);
    expect([code, result.stop, result.rounds.length]).toEqual([3, "no-progress", 2]);
    expect(result.reason).toContain("after two fixes: add subtracts");
  });

  it("is not clean when the second review fails, and carries on from there", async () => {
    const { world, code, result } = await play([found(ADD), { status: 400 }, found()], edit(MEND));
    expect([code, result.stop, result.findings.length, result.hasChange]).toEqual([1, "failed", 1, true]);
    const [next] = (await cli(world, ["fix", "claude", "--from", "last", "--json"])).lines<FixResult>();
    expect(next).toMatchObject({ stop: "clean", findings: [], start: { check: { exitCode: 0 } }, rounds: [] });
  });

  it("stops on the tokens of both together", async () => {
    const { code, result } = await play([found(ADD), found()], edit(MEND), "--max-tokens", "300");
    expect([code, result.stop, result.runs.length]).toEqual([1, "budget", 2]);
  });

  it("stops at the deadline", async () => {
    const world = brokenWorld();
    await scriptAgent(world, codex, [{ stall: true }]);
    const { code, stdout, stderr } = await cli(world, ["fix", "claude", "--reviewers", "codex", "--timeout", "5s"]);
    expect([code, stdout + stderr]).toEqual([124, expect.stringContaining("The call passed its overall deadline")]);
  });
});

describe("in the background", () => {
  /** Round 1 ends, and round 2 hangs in its review. */
  const untilItHangs = async () => {
    const world = brokenWorld();
    const before = 'if (!isFixer && sh("grep -c more sum.js") > 1) { await say("hanging"); await hang() }';
    const focus = playing({ fix: "echo // more >> sum.js", before });
    const flags = ["--reviewers", "stand-in", "--focus", focus, "--fail-on", "high", "--background"];
    const id = (await cli(world, ["fix", "stand-in", ...flags])).stdout.trim();
    for await (const event of world.subagent.logs(id, { follow: true })) if (event.type === "message") break;
    return { ...world, id };
  };

  it("keeps its worktree from a discard, and can be cancelled", async () => {
    const world = await untilItHangs();
    expect(await world.subagent.show(world.id)).toMatchObject({ stop: null, rounds: [{}] });
    await expect(world.subagent.discard(world.id)).rejects.toThrow("in use");
    await expect(world.subagent.fix(fixCall(world, {}, { from: world.id }))).rejects.toThrow("has not ended");
    expect(await world.subagent.cancel(world.id)).toMatchObject({ stop: "cancelled", findings: [{}] });
  });

  it("reads lost once it is killed, and keeps its finished rounds and its worktree", async () => {
    const world = await untilItHangs();
    process.kill(ownerOf(join(world.state, "jobs", world.id)).pid, "SIGKILL");
    const waited = await cli(world, ["wait", world.id]);
    expect([waited.code, waited.stdout]).toEqual([1, expect.stringMatching(/Round 1.*Not clean \(lost\)/s)]);
    const next = await world.subagent.fix(fixCall(world, {}, { from: world.id }));
    expect(next).toMatchObject({ stop: "clean", failOn: "high" });
    expect(`${Buffer.from((await world.subagent.diff(next.groupId)).patch)}`).toMatch(/a \+ b.*more.*more/s);
  });
});

it("never takes a reproduction that cannot be run for one that passed", async () => {
  const world = brokenWorld();
  await world.subagent.review({ agent: "stand-in", cwd: world.repo, focus: playing(), crossCheck: true });
  await scriptAgent(world, claude, [{ write: { path: "mended.txt", content: "yes" } }, "Done."]);
  // Only Claude Code's own sandbox starts.
  install(world, "bwrap", 'case "$1" in --dev-bind | --ro-bind) exit 1 ;; esac\nexec /usr/bin/bwrap "$@"');
  const { code, lines } = await cli(world, ["fix", "claude", "--reviewers", "claude", "--from", "last", "--json"]);
  const reason = expect.stringContaining("reproduction could not be run");
  expect([code, lines()]).toMatchObject([1, [{ stop: "failed", reason, findings: [{ verdict: "reproduced" }] }]]);
});
