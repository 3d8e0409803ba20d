import { collect } from "@pi-cli-subagent/core";
import { spawnGroup } from "@pi-cli-subagent/core/internal";
import { killLeftovers, namesIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { expect, onTestFinished, test, vi } from "vitest";

const shell = (script: string) => {
  const { repo, env } = testWorld();
  killLeftovers(repo);
  const command = { file: "/bin/sh", args: ["-c", script], cwd: repo, env };
  return { repo, command, start: spawnGroup(command) };
};

const run = (script: string, input?: string) =>
  Effect.runPromise(Effect.scoped(Effect.flatMap(shell(script).start, (child) => collect(child, input))));

const watchSignals = () => {
  const kill = vi.spyOn(process, "kill");
  onTestFinished(() => kill.mockRestore());
  return kill;
};

test("a command gets its input, and gives its output, errors and code", async () => {
  const { stdout, ...status } = await run("cat; echo oops >&2; exit 3", "hello");
  expect([stdout.toString(), status]).toEqual(["hello", { code: 3, signal: null, stderr: "oops" }]);
});

test("a command that exits without reading a large input is no error", async () => {
  expect(await run("exit 0", "x".repeat(5_000_000))).toMatchObject({ code: 0 });
});

test("only the end of standard error is kept, from the start of a line", async () => {
  const { stderr } = await run("seq 100000 200000 >&2");
  expect(stderr).toMatch(/^…\d{6}\n[\d\n]+\n200000$/);
  expect(stderr.length).toBeLessThanOrEqual(16 * 1024);
});

test("output that was not read before the command was stopped is still there", async () => {
  const late = Effect.flatMap(shell("seq 1 10000").start, (child) =>
    child.exit.pipe(Effect.andThen(child.stop), Effect.andThen(Stream.runCollect(child.stdout))),
  );
  const chunks = await Effect.runPromise(Effect.scoped(late));
  expect(Buffer.concat(chunks).toString().trim().split("\n")).toHaveLength(10000);
});

test("closing the scope kills a group that is deaf to TERM", async () => {
  const { repo, start } = shell("trap '' TERM; sleep 605 & wait");
  const deaf = Effect.promise(() => until(() => namesIn(repo).includes("deaf to TERM")));
  const child = await Effect.runPromise(Effect.scoped(Effect.tap(start, deaf)));
  expect(namesIn(repo)).toEqual([]);
  expect(await Effect.runPromise(child.exit)).toMatchObject({ code: null, signal: "SIGKILL" });
});

test("a process that left the group and holds the output cannot make the read hang", async () => {
  const { repo, start } = shell("setsid sh -c 'touch left; exec sleep 606' & until [ -e left ]; do :; done; echo bye");
  const { stdout } = await Effect.runPromise(Effect.scoped(Effect.flatMap(start, (child) => collect(child))));
  expect(stdout.toString()).toBe("bye\n");
  await until(() => namesIn(repo).includes("holding our pipes"));
});

test("the id of a group that has ended is never signalled again", async () => {
  const { start } = shell("exit 0");
  const kill = watchSignals();
  const exitThenStop = Effect.flatMap(start, (child) => Effect.map(child.exit, () => kill.mockClear()));
  await Effect.runPromise(Effect.scoped(exitThenStop));
  expect(kill).not.toHaveBeenCalled();
});

test.each([
  ["a missing program", { file: "/no/such/program" }],
  ["a missing folder", { cwd: "/no/such/folder" }],
  ["an argument with a NUL", { args: ["\0"] }],
  ["an argument that is too long", { args: ["x".repeat(3_000_000)] }],
])("%s is spawn-failed, and signals nothing", async (_, fault) => {
  const { command } = shell("exit 0");
  const kill = watchSignals();
  const error = await Effect.runPromise(Effect.flip(Effect.scoped(spawnGroup({ ...command, ...fault }))));
  expect(error.kind).toBe("spawn-failed");
  expect(kill).not.toHaveBeenCalled();
});
