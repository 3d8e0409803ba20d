import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import { runningIn } from "@pi-cli-subagent/test-fixtures/descendants";
import { breakFence, snapshot } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { createWorktree } from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import { expect, it, onTestFinished } from "vitest";
import { runScript, type ScriptOptions } from "../src/kinds/run-script.ts";

const trial = (world: TestWorld, script: string, options: Partial<ScriptOptions> = {}) =>
  runScript({ cwd: world.repo }, script, { secrets: [], stop: Effect.never, ...options }).pipe(
    Effect.provide(sandboxLayer({ env: world.env })),
    Effect.runPromise,
  );

it("keeps a script from the user's files, secrets and network, all of which a plain shell reaches", async () => {
  const world = testWorld({ "a.txt": "one\n" });
  world.write({ ".env": "KEY=in-a-file\n" });
  world.env.DEPLOY_TOKEN = "in-a-variable";
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const connect = `net.connect(${(server.address() as AddressInfo).port}, "127.0.0.1", () => { console.log("connected"); process.exit() }).on("error", () => {})`;
  const script = `echo two > a.txt; cat a.txt .env; touch ~/made; echo "$DEPLOY_TOKEN"; node -e '${connect}'`;
  const before = snapshot(world.repo);

  const { output } = await trial(world, script);
  expect(output).toContain("two");
  expect(output).not.toMatch(/in-a-file|in-a-variable|connected/);
  expect([snapshot(world.repo), existsSync(join(world.home, "made"))]).toEqual([before, false]);

  const unguarded = execFileSync("/bin/sh", ["-c", script], { cwd: world.repo, env: world.env, encoding: "utf8" });
  expect(unguarded).toMatch(/in-a-file.*in-a-variable.*connected/s);
  expect(snapshot(world.repo)).not.toEqual(before);
});

it("runs on a worktree with the user's dependencies, and leaves that as it was", async () => {
  const world = testWorld({ "a.txt": "one\n", ".gitignore": "deps\n" });
  world.write({ "deps/b.txt": "installed\n" });
  const { result, path } = await Effect.gen(function* () {
    const worktree = yield* createWorktree({ cwd: world.repo, folder: join(world.root, "worktree") });
    const { path } = worktree;
    world.write({ [join(path, "a.txt")]: "fixed\n" });
    const options = { secrets: [], stop: Effect.never };
    return { path, result: yield* runScript({ cwd: path, worktree }, "cat a.txt deps/b.txt; rm a.txt", options) };
  }).pipe(Effect.provide(sandboxLayer({ env: world.env })), Effect.runPromise);
  expect([result, existsSync(join(path, "a.txt"))]).toEqual([{ exitCode: 0, output: "fixed\ninstalled" }, true]);
});

it("runs nothing without the fence", async () => {
  const world = testWorld();
  breakFence(world);
  await expect(trial(world, "touch ran")).rejects.toMatchObject({ kind: "guard-unavailable" });
  expect(existsSync(join(world.repo, "ran"))).toBe(false);
});

it("leaves nothing for the next trial to find", async () => {
  const world = testWorld();
  const script = 'for file in mark /tmp/mark "$TMPDIR/mark2"; do [ -e "$file" ] && exit 0; touch "$file"; done; exit 7';
  expect([(await trial(world, script)).exitCode, (await trial(world, script)).exitCode]).toEqual([7, 7]);
});

it("gives the end of the output, redacted and printable", async () => {
  const script = `seq 9000\r\nprintf '\\033]0;title\\007the lo\\033[1mgin-key'\r\nexit 3\r\n`;
  const { exitCode, output } = await trial(testWorld(), script, { secrets: ["login-key"] });
  expect([exitCode, output.length]).toEqual([3, 4001]);
  expect(output).toMatch(/^….*\n9000\nthe \[redacted\]$/s);
});

it("stops a script at its deadline, with all that it started", async () => {
  const world = testWorld();
  expect(await trial(world, "setsid sleep 600 & sleep 600", { timeoutMs: 300 })).toEqual({
    exitCode: null,
    output: "Stopped after 300ms.",
  });
  expect(runningIn(world.repo)).toEqual([]);
});

it("applies a patch as models write one, and only to the copy", async () => {
  const world = testWorld({ "src/a.txt": "one\ntwo\n", "src/crlf.txt": "one\r\ntwo\r\n" });
  const before = snapshot(world.repo);
  const edit = (from: string, to: string, hunk = "@@ -1,2 +1,2 @@") =>
    `--- ${from}\n+++ ${to}\n${hunk}\n one\n-two\n+2`;
  for (const patch of [
    `${edit("a/src/a.txt", "b/src/a.txt")}\n\n`,
    edit("src/a.txt", "src/a.txt", "@@ -1,7 +1,9 @@"),
    edit("a/src/crlf.txt", "b/src/crlf.txt"),
  ])
    expect(await trial(world, "grep -qr ^2 src", { patch })).toEqual({ exitCode: 0, output: "" });
  for (const patch of ["Remove the minus.", edit("a/src/none.txt", "b/src/none.txt")]) {
    expect(await trial(world, "true", { patch })).toEqual({
      exitCode: null,
      output: expect.stringMatching(/^error: .*\nThe patch does not apply\.$/s),
    });
  }
  expect(snapshot(world.repo)).toEqual(before);
});
