import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { built } from "@pi-cli-subagent/test-fixtures/builds";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { expect, it, onTestFinished, vi } from "vitest";
import { GATE, runsWorld } from "./runs-support.ts";

const SIZE = 16 * 1024 * 1024;

/** A world whose records, or whole state folder, are on a small file system, mounted in a namespace of its own. */
const smallDisk = async (part: "store" | "state") => {
  const world = runsWorld();
  mkdirSync(world[part], { recursive: true, mode: 0o700 });
  const mount = `mount -t tmpfs -o size=${SIZE},nr_inodes=2000,mode=700 none "$0" && echo mounted && read _`;
  const holder = spawn("unshare", ["-Urm", "sh", "-c", mount, world[part]], { env: world.env });
  onTestFinished(() => void holder.stdin.end());
  await once(holder.stdout, "data");
  const enter = ["-U", "-m", "--preserve-credentials", "-t", String(holder.pid), "env", "-C", world.repo];
  const subagent = async (...args) => {
    const child = spawn("nsenter", [...enter, process.execPath, built("cli"), ...args, "--json"], {
      env: world.env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    return JSON.parse(await text(child.stdout));
  };
  const fill = () =>
    expect(() =>
      writeFileSync(join(`/proc/${holder.pid}/root`, world[part], "filler"), Buffer.alloc(SIZE + 1)),
    ).toThrow("ENOSPC");
  return { world, subagent, fill };
};
const LONG = `${GATE} await say("x".repeat(100_000)); await done("y".repeat(100_000))`;
const NOT_RECORDED = { kind: "not-recorded", message: expect.stringContaining("ENOSPC") };

it("answers with no room for its record, with a warning, and refuses only what would be lost", async () => {
  const { subagent, fill } = await smallDisk("store");
  const earlier = await subagent("run", "stand-in", "Task.");
  fill();
  const run = await subagent("run", "stand-in", "Task.");
  expect([run.text, run.warnings.at(-1)]).toEqual(["ok", NOT_RECORDED]);
  expect((await subagent("run", "stand-in", "Task.", "--background")).failure.message).toContain("ENOSPC");
  expect(await subagent("list")).toEqual(earlier);
});

it.each([
  ["a blocking run", []],
  ["a background run", ["--background"]],
])("keeps the answer of %s when the disk fills under it", async (_, flags) => {
  const { world, subagent, fill } = await smallDisk("state");
  const call = subagent("run", "stand-in", script(LONG), ...flags);
  const listed = () => subagent("list").catch(() => ({}));
  await vi.waitUntil(async () => (await listed()).text === "waiting", { timeout: 60_000 });
  fill();
  world.open();
  const run = flags.length > 0 ? await subagent("wait", (await call).id) : await call;
  expect([run.status, run.text.length]).toEqual(["succeeded", 100_000]);
  expect(run.warnings).toContainEqual(NOT_RECORDED);
});

it.each([codex, claude])("keeps the real $name's answer when the disk fills under it", async (adapter) => {
  const { world, subagent, fill } = await smallDisk("state");
  await scriptAgent(world, adapter, (_, turn) => {
    if (turn > 0) return `The answer.${" More.".repeat(2000)}`;
    fill();
    return { shell: "cat README.md" };
  });
  const run = await subagent("run", adapter.name, "Task.");
  expect(run).toMatchObject({ failure: null, text: expect.stringContaining("The answer.") });
});

it("starts no agent when there is no room for its private folder, and names the way out", async () => {
  const { subagent, fill } = await smallDisk("state");
  fill();
  expect(await subagent("run", "stand-in", "Task.")).toMatchObject({
    containment: null,
    failure: { message: expect.stringContaining("ENOSPC"), hint: expect.stringContaining("XDG_STATE_HOME") },
  });
});

it.each([
  ["bytes", "head -c 20000000 /dev/urandom > big"],
  ["inodes", "for n in $(seq 3000); do echo $n > $n; done"],
])("says that the change is unknown when the agent uses up the %s, and discard frees them", async (_, command) => {
  const { subagent } = await smallDisk("state");
  const task = script(`sh(${JSON.stringify(`echo work > kept; ${command} 2>/dev/null; true`)}); await done("ok")`);
  const run = await subagent("implement", "stand-in", task);
  expect(run).toMatchObject({
    workspace: { captureFailed: true },
    failure: { message: expect.stringContaining("could not be captured"), hint: expect.stringContaining("discard") },
  });
  expect((await subagent("prune", "--older-than", "1ms")).removed).toEqual([]);
  expect(await subagent("discard", run.id)).toEqual({ discarded: true });
  const next = await subagent("implement", "stand-in", script(`sh("touch new"); await done("ok")`));
  expect(next.workspace.files).toEqual([{ path: "new", change: "added" }]);
});
