import { namesIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import * as Effect from "effect/Effect";
import * as TestClock from "effect/testing/TestClock";
import { describe, expect, it } from "vitest";
import { answerDeadline, clientTimeout, isTimeout, knowsTimeout, timeoutProblem } from "../src/client-timeout.ts";
import { makeProgress } from "../src/progress.ts";
import { type Answer, CLIENTS, type Connection, connect, standIn, UNTIL_GO, worldWith } from "./support.ts";

const SLOW = standIn(`await say("Thinking."); ${UNTIL_GO} await done("Late.")`);

const collect = async ({ call }: Connection, id: string | undefined): Promise<Answer> => {
  for (;;) {
    const answer = await call("dispatch_runs", { action: "wait", id });
    if (!answer.note?.includes("has not ended")) return answer;
  }
};

describe("the client's timeout", () => {
  it.each([
    [undefined, {}, 50_000],
    ["cursor-vscode", { MCP_TOOL_TIMEOUT: "900000" }, 50_000],
    ["codex-mcp-client", {}, 280_000],
    ["claude-code", {}, 86_380_000],
    ["claude-code", { MCP_TOOL_TIMEOUT: "30000" }, 25_000],
    ["codex-mcp-client", { SUBAGENT_MCP_TIMEOUT: "1h" }, 3_580_000],
    ["claude-code", { SUBAGENT_MCP_TIMEOUT: "2s", MCP_TOOL_TIMEOUT: "30000" }, 1000],
    [undefined, { SUBAGENT_MCP_TIMEOUT: "off" }, Number.POSITIVE_INFINITY],
    [undefined, { SUBAGENT_MCP_TIMEOUT: "soon" }, 50_000],
  ])("with the client %s and %o is %d ms", (client, env, expected) => {
    expect(answerDeadline(clientTimeout(client, env))).toBe(expected);
  });

  it("that is set wrongly is reported", () => {
    expect(timeoutProblem({ SUBAGENT_MCP_TIMEOUT: "300" })).toContain('such as "90s"');
    expect(timeoutProblem({})).toBeUndefined();
  });

  it.each([
    ["SdkError: Request timed out", 7000, true],
    ["MCP request cancelled by caller", 120_040, true],
    ["MCP request cancelled by caller", 29_990, true],
    ["MCP request cancelled by caller", 73_000, false],
    ["AbortError: This operation was aborted", 10, false],
    [undefined, 5000, false],
  ])("takes the reason %s after %d ms for a timeout: %s", (reason, elapsed, expected) => {
    expect(isTimeout(reason, elapsed)).toBe(expected);
  });

  it.each([
    ["claude-code", {}, 60_010, false],
    ["claude-code", { MCP_TOOL_TIMEOUT: "600000" }, 120_000, false],
    ["claude-code", { MCP_TOOL_TIMEOUT: "45000" }, 45_020, true],
    ["codex-mcp-client", { SUBAGENT_MCP_TIMEOUT: "30m" }, 30_000, false],
    ["cursor-vscode", { SUBAGENT_MCP_TIMEOUT: "off" }, 60_000, false],
    ["codex-mcp-client", {}, 60_000, true],
  ])("takes a plain cancel by %s with %o after %d ms for a timeout: %s", (client, env, elapsed, expected) => {
    const known = knowsTimeout(client, env) ? clientTimeout(client, env) : undefined;
    expect(isTimeout("cancelled", elapsed, known)).toBe(expected);
  });

  it.each(["2025", "2026"] as const)(
    "ends in a running result for a %s client, and wait goes on in slices",
    async (client) => {
      const world = worldWith();
      const connection = await connect(world, { client, name: "claude-code", env: { MCP_TOOL_TIMEOUT: "600" } });
      const early = await connection.call("dispatch", SLOW);
      const id = early.runs[0]?.id;
      expect(early).toMatchObject({ isError: false, note: expect.stringContaining(`"wait" and id "${id}"`) });
      expect((await connection.call("dispatch_runs", { action: "wait", id })).note).toBe(early.note);
      world.write({ go: "" });
      expect((await collect(connection, id)).runs).toMatchObject([{ id, status: "succeeded", text: "Late." }]);
    },
  );

  it("gives a slow review's report later, by its group", async () => {
    const world = worldWith();
    world.write({ "README.md": "Changed.\n" });
    const connection = await connect(world, { env: { SUBAGENT_MCP_TIMEOUT: "600ms" } });
    const findings = [{ file: "README.md", line: 1, severity: "high", title: "Wrong", detail: "It is." }];
    const focus = script(`${UNTIL_GO} await done(${JSON.stringify(JSON.stringify({ summary: "s", findings }))})`);
    const early = await connection.call("dispatch_review", { agent: "stand-in", focus });
    const id = early.runs[0]?.groupId;
    expect(early).toMatchObject({ status: "running", isError: false, note: expect.stringContaining(`id "${id}"`) });
    world.write({ go: "" });
    expect(await collect(connection, id)).toMatchObject({ status: "complete", findings });
  });
});

describe.each(CLIENTS)("a cancellation by the %s client", (client) => {
  it("ends that run alone, but at the client's own timeout loses no work", async () => {
    const world = worldWith();
    const connection = await connect(world, { client });
    const { call } = connection;
    const user = new AbortController();
    let cancelled = "";
    const onprogress = ({ message = "" }: { message?: string | undefined }): void => {
      cancelled = /run (\w+)\): Thinking/.exec(message)?.[1] ?? cancelled;
    };
    const stopped = expect(call("dispatch", SLOW, { signal: user.signal, onprogress })).rejects.toThrow();
    await until(() => cancelled);
    await expect(call("dispatch", SLOW, { timeout: 1000 })).rejects.toThrow(/timed out/);
    user.abort();
    await stopped;

    let id: string | undefined;
    while (!id)
      id = /timed out, but its work went on.*id "(\w+)"/.exec(
        (await call("dispatch_runs", { action: "list" })).note ?? "",
      )?.[1];
    expect((await collect(connection, cancelled)).runs).toMatchObject([{ status: "cancelled", text: "Thinking." }]);
    // The server has learnt the client's timeout, so this comes back long before the usual 50 seconds.
    expect((await call("dispatch_runs", { action: "wait", id }, { timeout: 30_000 })).note).toContain("has not ended");
    world.write({ go: "" });
    expect((await collect(connection, id)).runs).toMatchObject([{ status: "succeeded", text: "Late." }]);
    await until(() => !namesIn(world.repo).some((name) => name.includes("stand-in")));
  });
});

describe("progress", () => {
  it("tells only the latest of a flood, and goes on through silence", async () => {
    const sent: string[] = [];
    const progress = makeProgress((count, message) => Effect.sync(() => void sent.push(`${count} ${message}`)), 10_000);
    const flood = Effect.gen(function* () {
      yield* Effect.forkChild(progress.report);
      for (let step = 1; step <= 100; step++) {
        yield* progress.onEvent({ runId: "r", at: "", type: "message", text: `Step ${step}\u001b[2J` });
        yield* TestClock.adjust(10);
      }
      yield* TestClock.adjust(22_000);
    });
    await Effect.runPromise(Effect.provide(flood, TestClock.layer()));
    expect(sent).toEqual([
      expect.stringMatching(/^1 .*Step 1$/),
      expect.stringMatching(/^2 .*Step 5\d$/),
      expect.stringMatching(/^3 .*Step 100$/),
      expect.stringMatching(/^4 Still waiting after 11.5s.*Step 100$/),
      expect.stringMatching(/^5 Still waiting after 22s/),
    ]);
  });

  it("reaches a client that waits for a silent run", async () => {
    const world = worldWith();
    const { call } = await connect(world, { env: { SUBAGENT_MCP_TIMEOUT: "2s" } });
    const id = (await call("dispatch", standIn("await hang()"))).runs[0]?.id;
    const seen: unknown[] = [];
    while (seen.length === 0)
      await call("dispatch_runs", { action: "wait", id }, { onprogress: (one) => seen.push(one) });
    expect(seen[0]).toMatchObject({ progress: 1, message: expect.stringContaining("Still waiting") });
  });
});
