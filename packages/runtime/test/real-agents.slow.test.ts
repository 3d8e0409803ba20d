import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { runningIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { describe, expect, it } from "vitest";
import { filesHolding, ownerOf, runsWorld } from "./runs-support.ts";

const POINT = { type: "object", properties: { x: { type: "integer" }, note: { type: "string" } }, required: ["x"] };
const SCHEMAS = [
  [
    "draft-07, with $ref and an optional property",
    {
      $schema: "http://json-schema.org/draft-07/schema#",
      type: "object",
      properties: { at: { $ref: "#/definitions/point" } },
      required: ["at"],
      definitions: { point: POINT },
    },
    { at: { x: 1 } },
  ],
  [
    "2020-12, with an array at the root",
    {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      type: "array",
      items: { $ref: "#/$defs/point" },
      $defs: { point: POINT },
    },
    [{ x: 1 }, { x: 2, note: "two" }],
  ],
] as const;

describe.each([codex, claude])("the real $name, against a scripted model,", (adapter) => {
  const call = async (world, args, cwd?) => (await cli(world, [...args, "--json"], { cwd })).lines()[0];
  const wordsOf = ({ body }) => [...new Set(JSON.stringify(body).match(/(ask|said)-\w+/g))];
  const echo = ({ prompt }) => `said-${prompt.match(/(?<=ask-)\w+/g).at(-1)}`;

  it("is told of a dismissal with its reason, and its command cannot touch one", async () => {
    const world = runsWorld();
    world.write({ "sum.js": "a - b\n" });
    const findings = [{ file: "sum.js", line: 1, severity: "high", title: "Sum subtracts", detail: "" }];
    const folder = join(world.state, "dismissals");
    const model = await scriptAgent(world, adapter, ({ prompt, toolResults }) =>
      prompt.includes("It is meant") && toolResults.length === 0
        ? { shell: `cat ${folder}/*/*; rm -r ${folder}/*; echo forged > ${folder}/forged; echo tried` }
        : { data: { summary: "", findings } },
    );
    const review = () => world.subagent.review({ agent: adapter.name, cwd: world.repo });
    const [{ id }] = (await review()).findings;
    await world.subagent.dismiss(id, { cwd: world.repo, reason: "It is meant" });
    expect(await review()).toMatchObject({ status: "complete", findings: [], setAside: [{ id, history: "open" }] });
    expect(model.requests.flatMap(({ toolResults }) => toolResults).join()).toMatch(/^(?!.*anchor).*tried/s);
    expect(filesHolding(folder, "forged")).toEqual([]);
  });

  it("continues one exact conversation, twice at once, with each turn's own usage", async () => {
    const world = runsWorld();
    const model = await scriptAgent(world, adapter, echo);
    const first = await call(world, ["run", adapter.name, "ask-first"]);
    await call(world, ["run", adapter.name, "ask-other"]);
    const [left, right] = await Promise.all(
      ["ask-left", "ask-right"].map((task) => call(world, ["resume", first.id, task], world.tmp)),
    );
    const last = await call(world, ["resume", left.id, "ask-last"]);
    expect([left.text, right.text, last.text]).toEqual(["said-left", "said-right", "said-last"]);
    expect(model.requests.map((request) => wordsOf(request).join(" ")).sort()).toEqual([
      "ask-first",
      "ask-first said-first ask-left",
      "ask-first said-first ask-left said-left ask-last",
      "ask-first said-first ask-right",
      "ask-other",
    ]);
    for (const { usage, guards } of [left, right, last]) {
      expect(usage).toEqual({ ...first.usage, costUsd: first.usage.costUsd && expect.closeTo(first.usage.costUsd, 6) });
      expect(guards).toEqual(first.guards);
    }
    expect(filesHolding(world.state, model.key)).toEqual([]);
  });

  it.each(["timeout", "agent-error", "lost"])("continues after %s, and still cannot write", async (kind) => {
    const world = runsWorld();
    const model = await scriptAgent(world, adapter, ({ prompt, toolResults }) => {
      if (prompt.includes("ask-again"))
        return toolResults.some((text) => text.includes("tried")) ? "Done." : { shell: "touch new; echo tried" };
      if (toolResults.length === 0) return { shell: "cat README.md" };
      return kind === "agent-error" ? { status: 400, message: "Refused." } : { stall: true };
    });
    const limit = kind === "timeout" ? ["--idle-timeout", "10s"] : [];
    const { id } = await call(world, ["run", adapter.name, "ask-first", "--background", ...limit]);
    if (kind === "lost") {
      // Claude Code writes its transcript a moment after it speaks.
      const transcripts = join(world.home, adapter === codex ? ".codex/sessions" : ".claude/projects");
      await until(() => model.requests.length === 2 && filesHolding(transcripts, "# Sample").length > 0);
      process.kill(ownerOf(world.pathOf(id)).pid, "SIGKILL");
      await until(() => runningIn(world.repo).length === 0);
    }
    expect((await call(world, ["wait", id])).failure.kind).toBe(kind);
    expect(filesHolding(world.state, model.key)).toEqual([]);
    expect(await call(world, ["resume", id, "ask-again"])).toMatchObject({ failure: null, text: "Done." });
    expect([wordsOf(model.requests.at(-1)), world.git("status", "--short")]).toEqual([["ask-first", "ask-again"], ""]);
  });

  it("continues a review of a snapshot, and an implementation in its worktree", async () => {
    const world = runsWorld();
    const model = await scriptAgent(world, adapter, [
      { data: { summary: "said-review", findings: [] } },
      "Nothing more.",
      { shell: "echo one > made.txt" },
      "Made.",
      { shell: "echo two >> made.txt" },
      "Added.",
    ]);
    world.write({ "README.md": "staged\n" });
    world.git("add", "-A");
    world.write({ "README.md": "not staged\n" });
    const { runs } = JSON.parse((await cli(world, ["review", adapter.name, "--staged", "--json"])).stdout);
    expect(await call(world, ["resume", runs[0].id, "More?"])).toMatchObject({ failure: null, text: "Nothing more." });
    expect(wordsOf(model.requests.at(-1))).toEqual(["said-review"]);
    const { id } = await call(world, ["implement", adapter.name, "Make it."]);
    expect(await call(world, ["resume", id, "Add to it."])).toMatchObject({ failure: null, text: "Added." });
    expect((await call(world, ["diff", id])).patch).toMatch(/\+one\n\+two\n$/);
  });

  it.each(SCHEMAS)("answers by its own mechanism to a schema of %s", async (_, schema, value) => {
    const world = runsWorld();
    const data = Array.isArray(value) ? { value } : value;
    // Codex's strict form has every property, with null for one that is left out.
    const strict = JSON.parse(JSON.stringify(data).replace('"x":1', '"x":1,"note":null'));
    const model = await scriptAgent(world, adapter, [{ data: adapter === codex ? strict : data }]);
    world.write({ "schema.json": JSON.stringify(schema) });
    const { code, stdout } = await cli(world, ["run", adapter.name, "Where?", "--schema", "schema.json"]);
    expect([code, JSON.parse(stdout)]).toEqual([0, value]);
    const { text, tools } = model.requests[0].body;
    const sent = text?.format?.schema ?? tools.find(({ name }) => name === "StructuredOutput").input_schema;
    expect(sent).toMatchObject({ type: "object", $defs: { point: { properties: { x: { type: "integer" } } } } });
  });

  it("gives invalid-output for an answer that misses the schema, with its path and its text", async () => {
    const world = runsWorld();
    await scriptAgent(world, adapter, [{ data: { x: "many" } }]);
    world.write({ "schema.json": JSON.stringify(POINT) });
    expect(await call(world, ["run", adapter.name, "Where?", "--schema", "schema.json"])).toMatchObject({
      data: null,
      text: expect.stringContaining("many"),
      failure: { kind: "invalid-output", message: expect.stringContaining("/x") },
    });
  });
});
