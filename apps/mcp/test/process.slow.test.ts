import { built } from "@pi-cli-subagent/test-fixtures/builds";
import { cli, configure, STAND_IN_PLUGIN } from "@pi-cli-subagent/test-fixtures/cli";
import {
  DESCENDANT_FILES,
  killLeftovers,
  LEAVE_DESCENDANTS,
  namesIn,
  until,
  untilAllKindsRun,
} from "@pi-cli-subagent/test-fixtures/descendants";
import { describe, expect, it } from "vitest";
import { MESSAGE_LIMIT } from "../src/framing.ts";
import { begin, connect, rawServer, standIn, UNTIL_GO, worldWith } from "./support.ts";

describe("the server's end", () => {
  it.each(["closing standard input", "SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"] as const)(
    "by %s leaves no process",
    async (how) => {
      const world = worldWith({}, DESCENDANT_FILES);
      killLeftovers(world.repo);
      const server = rawServer(world);
      begin(server, 1, standIn(`${LEAVE_DESCENDANTS} await hang()`));
      await untilAllKindsRun(world.repo);
      if (how === "closing standard input") server.child.stdin.end();
      else server.child.kill(how);

      expect(await server.exited).toBe(how === "SIGKILL" ? null : 0);
      if (how === "SIGKILL") await until(() => namesIn(world.repo).length === 0);
      else expect((await server.answerTo(1)).result?.structuredContent?.runs).toMatchObject([{ status: "cancelled" }]);
      expect(namesIn(world.repo)).toEqual([]);
    },
  );

  it("comes when nobody reads its output any more", async () => {
    const server = rawServer(worldWith());
    await server.answerTo("hello");
    server.child.stdout.destroy();
    server.send({ id: 1, method: "ping" });
    expect(await server.exited).toBe(0);
  });

  it("ends a run that had outlasted its call, and spares one in the background", async () => {
    const world = worldWith();
    killLeftovers(world.repo);
    const first = await connect(world, { env: { SUBAGENT_MCP_TIMEOUT: "200ms" } });
    const slow = standIn(`${UNTIL_GO} await done("Late.")`);
    const [own, background] = await Promise.all([
      first.call("dispatch", slow),
      first.call("dispatch", { ...slow, background: true }),
    ]);
    await first.close();

    const { call } = await connect(world);
    const [ended] = (await call("dispatch_runs", { action: "wait", id: own.runs[0]?.id })).runs;
    // The client kills a server that is slow to end, and the run then reads as lost.
    expect(ended?.failure?.kind).toMatch(/cancelled|lost/);
    world.write({ go: "" });
    expect((await call("dispatch_runs", { action: "wait", id: background.runs[0]?.id })).runs).toMatchObject([
      { text: "Late." },
    ]);
  });
});

describe("the server", () => {
  it("refuses malformed and oversized messages, and the call beside them goes on", async () => {
    const world = worldWith();
    const server = rawServer(world);
    const answer = server.call(1, "dispatch", standIn(`${UNTIL_GO} await done("Still here.")`));
    const lines = [
      "",
      "hello",
      '{"jsonrpc":',
      "null",
      "[]",
      "\0\u001b[2J",
      "[".repeat(100_000),
      '{"id":"x","result":7}',
    ];
    server.child.stdin.write(`${lines.join("\n")}\n`);
    server.child.stdin.write(Buffer.from([0xff, 0xfe, 0x0a]));
    const task = "x".repeat(MESSAGE_LIMIT * 1.5);
    const params = { name: "dispatch", arguments: { id: "inner", task } };
    server.send({ id: 2, method: 7 });
    server.send({ id: 3, method: "no/such" });
    server.send({ id: 4, method: "tools/call", params: { name: 7 } });
    server.send({ id: 5, method: "tools/call", params });
    server.send({ method: "tools/call", params, id: "six" });
    server.send({ id: 99, result: {} });
    server.send({ method: "notifications/cancelled", params: { requestId: 99 } });

    const refusals = await Promise.all([2, 3, 4, 5, "six"].map(server.answerTo));
    expect(refusals.map(({ error }) => error?.code)).toEqual([-32600, -32601, -32602, -32600, -32600]);
    expect(refusals[3]?.error?.message).toContain("over 8 MiB");
    expect(server.messages().filter(({ error }) => error?.code === -32700)).toHaveLength(5);
    const { result } = await server.call(7, "dispatch", { agent: "stand-in", task: task.slice(0, 1_000_001) });
    expect(result?.structuredContent?.runs[0]?.failure?.message).toContain("1,000,000");
    world.write({ go: "" });
    expect((await answer).result?.structuredContent?.runs).toMatchObject([{ text: "Still here." }]);
    expect(server.stderr()).not.toContain("\u001b");
  });

  it("answers twenty calls that run at once, each with its own answer", async () => {
    const world = worldWith();
    const server = rawServer(world);
    const ids = Array.from({ length: 20 }, (_, index) => index);
    const answers = Promise.all(ids.map((id) => server.call(id, "dispatch", standIn(`await done("Answer ${id}")`))));
    expect((await answers).map(({ result }) => result?.structuredContent?.runs[0]?.text)).toEqual(
      ids.map((id) => `Answer ${id}`),
    );
    expect(server.stderr()).toBe("");
  });

  it("keeps a plugin's printing and its stray errors out of the protocol", async () => {
    const world = worldWith();
    world.write({
      "~/.config/subagent/loud.mjs": `console.log("Loading"); process.stdout.write("half a line");
        setInterval(() => {}, 1000); setTimeout(() => { throw new Error("Stray"); });
        export default { apiVersion: 1, name: "loud", observers: [{ onEvent: (event) => console.info("Saw", event.type) }] };`,
    });
    configure(world, { plugins: ["./loud.mjs", STAND_IN_PLUGIN] });
    const server = rawServer(world);
    const { result } = await server.call(1, "dispatch", standIn('await done("Quiet.")'));
    expect(result?.structuredContent?.runs).toMatchObject([{ text: "Quiet.", warnings: [{ kind: "weaker-guard" }] }]);
    server.child.stdin.end();
    expect(await server.exited).toBe(0);
    expect(server.messages().map(({ id }) => id)).toEqual(["hello", 1]);
    for (const text of ["Loading", "half a line", "Stray", "Saw outcome"]) expect(server.stderr()).toContain(text);
  });

  it("is also `subagent mcp`, with --config, and answers what was sent before its input closed", async () => {
    const world = worldWith();
    world.write({ "~/other.json": '{ "allowWrite": true }' });
    const server = rawServer(world, {}, [built("cli"), "mcp", "--config", "~/other.json"]);
    server.send({ id: 1, method: "tools/list" });
    server.child.stdin.end();
    expect(await server.exited).toBe(0);
    expect((await server.answerTo(1)).result?.tools).toHaveLength(5);
    expect(await cli(world, ["mcp"])).toMatchObject({ code: 0, stdout: "" });
  });

  it("serves a run inside a run, and refuses one that would nest deeper", async () => {
    const world = worldWith();
    const ask = async (depth: string): Promise<string> =>
      (
        await (
          await connect(world, { env: { SUBAGENT_DEPTH: depth } })
        ).call("dispatch", standIn('await done("Depth " + process.env.SUBAGENT_DEPTH)'))
      ).text;
    expect(await ask("1")).toContain("Depth 2");
    expect(await ask("2")).toContain("Runs may nest 2 deep");
  });
});
