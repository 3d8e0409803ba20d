import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { configure } from "@pi-cli-subagent/test-fixtures/cli";
import { until } from "@pi-cli-subagent/test-fixtures/descendants";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { describe, expect, it } from "vitest";
import { type Answer, CLIENTS, connect, rawServer, standIn, worldWith } from "./support.ts";

const WHERE = standIn("await done(process.cwd())");
const detailsOf = ({ text: _text, isError: _isError, ...details }: Answer): object => details;
const bytesOf = (answer: Answer): number => Buffer.byteLength(JSON.stringify(detailsOf(answer)));

describe.each(CLIENTS)("the %s client", (client) => {
  it("gets answers and errors that carry the outcome, from the first of its roots that is a folder", async () => {
    const world = worldWith();
    world.write({ "my app/src/a.txt": "" });
    const folder = join(world.repo, "my app");
    const roots = [join(world.root, "gone"), join(folder, "src/a.txt"), folder].map((path) => ({
      uri: pathToFileURL(path).href,
    }));
    const { tools, call } = await connect(world, { client, roots: async () => ({ roots }) });
    expect(tools.map(({ name }) => name)).toEqual(["dispatch", "dispatch_review", "dispatch_runs"]);
    expect(tools[0]?.description).toContain("stand-in");

    expect(await call("dispatch", WHERE)).toMatchObject({
      isError: false,
      text: expect.stringContaining(folder),
      runs: [{ status: "succeeded", text: folder }],
    });
    const failing = standIn('await say("Half."); await fail("auth", "No login.")');
    expect(await call("dispatch", { ...failing, cwd: "src" })).toMatchObject({
      isError: true,
      runs: [{ cwd: join(folder, "src"), text: "Half.", failure: { kind: "auth" } }],
    });
    expect(await call("dispatch", { task: 7 })).toMatchObject({
      isError: true,
      runs: [{ failure: { kind: "invalid-request" } }],
    });
    await expect(call("dispatch_apply", {})).rejects.toThrow("no tool named");
  });
});

describe("the tools", () => {
  it("have honest annotations, and results of every kind satisfy a small, open output schema", async () => {
    const world = worldWith({ allowWrite: true });
    const { tools, call } = await connect(world, { client: "v1" });
    const asks = { destructiveHint: false, idempotentHint: false, openWorldHint: true };
    expect(tools).toMatchObject([
      { name: "dispatch", annotations: { ...asks, readOnlyHint: true } },
      { name: "dispatch_review", annotations: { ...asks, readOnlyHint: true } },
      { name: "dispatch_implement", annotations: { ...asks, readOnlyHint: false } },
      { name: "dispatch_fix", annotations: { ...asks, readOnlyHint: false } },
      { name: "dispatch_runs", annotations: { readOnlyHint: false, openWorldHint: false } },
    ]);
    for (const { outputSchema } of tools) expect(JSON.stringify(outputSchema).length).toBeLessThan(5500);
    const isValid = (name: string, value: unknown): boolean =>
      new AjvJsonSchemaValidator().getValidator({ ...tools.find((tool) => tool.name === name)?.outputSchema })(value)
        .valid;
    const checked = async (name: string, args: object): Promise<Answer> => {
      const answer = await call(name, args);
      expect(isValid(name, detailsOf(answer)), JSON.stringify(answer)).toBe(true);
      return answer;
    };

    for (const { name } of tools) expect((await checked(name, { wrong: 1 })).isError).toBe(true);
    expect(await checked("dispatch_review", { agent: "stand-in" })).toMatchObject({
      status: "no-change",
      isError: false,
    });
    const listed = await checked("dispatch", { ...standIn('await done("[1]")'), schema: { type: "array" } });
    expect(listed.runs[0]?.data).toEqual([1]);
    const made = await checked("dispatch_implement", {
      ...standIn('fs.writeFileSync("a.txt", "a\\n".repeat(30000)); await done("Done.")'),
      check: "false",
    });
    const diff = await checked("dispatch_runs", { action: "diff", id: made.runs[0]?.id });
    expect(diff.diff?.patch).toMatch(/^diff --git.*Cut at \d+.*action "diff"/s);
    expect(bytesOf(diff)).toBeLessThanOrEqual(40_000);
    expect((await checked("dispatch_runs", { action: "list" })).runs).toHaveLength(2);
    world.write({ "README.md": "Changed.\n" });
    expect(await checked("dispatch_review", { agent: "stand-in", focus: script("process.exit(1)") })).toMatchObject({
      status: "incomplete",
      isError: true,
      note: expect.stringContaining("proves nothing"),
    });

    const [run] = made.runs;
    expect(isValid("dispatch", { novel: 1, runs: [{ ...run, status: "paused", novel: 1 }] })).toBe(true);
    expect(isValid("dispatch", { runs: [{ ...run, usage: "none" }] })).toBe(false);
  });

  it("give a very long answer, and a very long review, in parts that make the whole", async () => {
    const world = worldWith();
    const { call } = await connect(world);
    let part = await call(
      "dispatch",
      standIn('await done(Array.from({ length: 12000 }, (_, n) => n + "漢😀").join(" "))'),
    );
    let whole = "";
    for (;;) {
      expect(bytesOf(part)).toBeLessThanOrEqual(40_000);
      const [start, pointer] = (part.runs[0]?.text ?? "").split("\n[Cut at ");
      whole += start;
      if (!pointer) break;
      part = await call("dispatch_runs", {
        action: "show",
        id: part.runs[0]?.id,
        offset: Number(/offset (\d+)/.exec(pointer)?.[1]),
      });
    }
    expect(whole).toBe(Array.from({ length: 12_000 }, (_, n) => `${n}漢😀`).join(" "));

    world.write({ "README.md": "Changed.\n" });
    const finding = '{ file: "f" + n, line: 1, severity: "low", title: "Fault " + n, detail: "d".repeat(600) }';
    const focus = script(
      `await done(JSON.stringify({ summary: "s", findings: Array.from({ length: 60 }, (_, n) => (${finding})) }))`,
    );
    const titles: string[] = [];
    part = await call("dispatch_review", { agent: "stand-in", focus });
    expect(part.note).toMatch(/findings stop at \d+ of 60/);
    for (;;) {
      expect(bytesOf(part)).toBeLessThanOrEqual(40_000);
      titles.push(...(part.findings ?? []).map(({ title }) => title));
      const [, id, offset] = /id "(\w+)" and offset (\d+)/.exec(part.note ?? "") ?? [];
      if (!id) break;
      part = await call("dispatch_runs", { action: "show", id, offset: Number(offset) });
    }
    expect(titles.sort()).toEqual(Array.from({ length: 60 }, (_, n) => `Fault ${n}`).sort());
  });

  it("are listed with broken settings, name the fault at each call, and work once it is mended", async () => {
    const world = worldWith();
    world.write({ "~/.config/subagent/config.json": '{ "timeuot": "1h" }' });
    const { tools, call } = await connect(world);
    expect(tools).toHaveLength(3);
    expect(await call("dispatch", WHERE)).toMatchObject({
      isError: true,
      text: expect.stringContaining('Did you mean "timeout"'),
    });
    configure(world);
    expect((await call("dispatch_implement", WHERE)).text).toContain("allowWrite");
    expect((await call("dispatch", WHERE)).isError).toBe(false);
  });
});

describe("without a usable root", () => {
  it.each([
    ["refuses", { error: { code: -32601, message: "No." } }],
    ["gives one that is no file", { result: { roots: [{ uri: "vscode-vfs://github/some/repo" }] } }],
    ["gives one that is not here", { result: { roots: [{ uri: "file://elsewhere/project" }] } }],
    ["never answers", undefined],
  ])("because the client %s, the server's own folder is used, and the result says so", async (_name, reply) => {
    const world = worldWith();
    if (!reply) world.env.SUBAGENT_MCP_TIMEOUT = "4s";
    const server = rawServer(world, { roots: {} });
    const answer = server.call(1, "dispatch", WHERE);
    const question = await until(() => server.messages().find(({ method }) => method === "roots/list"));
    if (reply) server.send({ id: Object(question).id, ...reply });
    expect((await answer).result?.structuredContent).toMatchObject({
      runs: [{ cwd: world.repo }],
      note: expect.stringContaining(`the project was taken to be ${world.repo}`),
    });
  });
});
