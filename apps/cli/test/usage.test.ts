import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { Containment, LoginChoice } from "@pi-cli-subagent/core";
import { FLAGS, VERBS } from "@pi-cli-subagent/presentation/verbs";
import { ReportFormat, Severity } from "@pi-cli-subagent/review";
import { built } from "@pi-cli-subagent/test-fixtures/builds";
import { cli, configure } from "@pi-cli-subagent/test-fixtures/cli";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, it } from "vitest";
import manifest from "../../../package.json" with { type: "json" };
import { worst } from "../src/exit.ts";
import { help } from "../src/help.ts";
import { parse } from "../src/parse.ts";

describe("the command line", () => {
  it.each([
    ["rn codex x", /no command "rn".*Did you mean "run"/s],
    ["run codex x --timout 3s", /Did you mean "--timeout"/],
    ["run codex x --base main", /has no flag --base/],
    ["run codex x --model --json", /--model needs a value/],
    ["run codex x --json=1", /takes no value/],
    ["run codex x --login subscripton", /Did you mean "subscription"/],
    ["run codex fix the bug", /Put the task in quotes/],
    ["run", /AGENTS is missing/],
    ["wait", /RUN is missing/],
    ["review --json --format sarif", /--json means --format json/],
    ["review --background --fail-on high", /subagent wait/],
  ])("refuses `%s`", (line, message) => {
    const { failure } = parse(line.split(" "));
    expect(`${failure.message}\n${failure.hint}`).toMatch(message);
  });

  it("takes flags anywhere, repeats, and paths after --", () => {
    expect(parse("--config=c review --pass-env A codex -q --pass-env B -- src -x".split(" ")).success).toEqual({
      command: "review",
      args: ["codex"],
      paths: ["src", "-x"],
      flags: { config: "c", quiet: true, "pass-env": ["A", "B"] },
    });
  });

  it("offers the same choices as the packages", () => {
    const choices = ["containment", "login", "format", "fail-on"].map((name) => FLAGS[name].choices);
    expect(choices).toEqual([Containment, LoginChoice, ReportFormat, Severity].map(({ literals }) => literals));
  });

  it("lets a wrong call beat a failure, a failure a deadline, and a deadline a gate", () => {
    expect([[3, 124, 1, 2], [3, 124, 1], [0, 3, 124], [0, 3], []].map(worst)).toEqual([2, 1, 124, 3, 0]);
  });
});

describe("help", () => {
  it.each(Object.keys(VERBS))("of %s fits 80 columns, and its examples parse", (name) => {
    const [prose] = help(name, 80).split("Examples:");
    expect(prose.split("\n").filter((line) => line.length > 80)).toEqual([]);
    for (const example of VERBS[name].examples.filter((line) => !line.includes("$("))) {
      const words = example.replace(/ [<>].*/, "").match(/"[^"]*"|\S+/g);
      expect(parse(words).success?.command, example).toBe(name);
    }
  });

  it("and the version go to standard output, even with broken settings", async () => {
    const world = testWorld();
    world.write({ "~/.config/subagent/config.json": "{" });
    expect(await cli(world, ["--version"])).toMatchObject({ code: 0, stdout: `${manifest.version}\n` });
    expect(await cli(world, ["--help"])).toMatchObject({ code: 0, stdout: expect.stringContaining("Examples:") });
    expect(await cli(world, ["run", "--help"])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("--pass-env"),
    });
  });
});

describe("a wrong call", () => {
  it.each([
    ["run codx hi", /Did you mean "codex"/],
    ["run codex,claude hi --model m", /several agents/],
    ["run codex hi --timeout 90", /--timeout cannot be "90".*90s/s],
    ["run codex hi --max-cost 1", /reports no cost/],
    ["run codex hi --config missing.json", /missing.json: there is no such file/],
    ["run codex --task-file .", /it is a folder/],
    ["run codex", /task is empty/],
  ])("`%s` exits 2 with the cause, and starts nothing", async (line, message) => {
    const world = testWorld();
    expect(await cli(world, line.split(" "))).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
    expect((await cli(world, ["list", "--json"])).stdout).toBe("");
  });

  it("is an outcome for a program that asked for JSON", async () => {
    const result = await cli(testWorld(), ["run", "codx", "hi", "--json"]);
    expect([result.code, result.lines()]).toMatchObject([
      2,
      [{ status: "failed", failure: { kind: "invalid-request" } }],
    ]);
  });
});

it("completes commands, flags, values and today's agents in bash", async () => {
  const world = testWorld();
  configure(world, { agents: { deep: { adapter: "codex" } } });
  const { stdout } = await cli(world, ["completions", "bash"]);
  const offered = (...words) => {
    const program = `subagent() { '${process.execPath}' '${built("cli")}' "$@"; }; ${stdout}
      COMP_WORDS=(subagent "$@"); COMP_CWORD=$#; _subagent subagent; echo "\${COMPREPLY[*]}"`;
    return execFileSync("bash", ["-c", program, "bash", ...words], { env: world.env, encoding: "utf8" }).trim();
  };
  expect(offered("re")).toBe("review resume");
  expect(offered("run", "--ti")).toBe("--timeout");
  expect(offered("run", "--login", "s")).toBe("subscription");
  expect(offered("run", "stand-in,d")).toBe("stand-in,deep");
});

it("doctor shows the version, the login and each guard, gives fixes, and asks no model", async () => {
  const world = testWorld();
  const model = await scriptAgent(world, codex, ["unused"]);
  configure(world, {
    plugins: ["./gone.mjs"],
    agents: { claude: { command: "/no/claude" }, gemini: { command: "/no/gemini" } },
  });
  const text = await cli(world, ["doctor"]);
  expect(text.code).toBe(0);
  expect(text.stdout).toMatch(
    /✓ codex \d.*login .*SCRIPTED_MODEL_KEY.*writes +agent-sandbox, fence.*✗ claude.*fix .*✗ plugin .*gone.mjs/s,
  );
  const json = await cli(world, ["doctor", "codex,claude", "--json"]);
  expect([json.code, json.lines()[0].agents]).toMatchObject([
    1,
    [{ ready: true }, { ready: false, problem: { kind: "agent-not-found" } }],
  ]);
  expect(model.requests).toEqual([]);
  expect(text.stdout + json.stdout).not.toContain(model.key);
  expect(existsSync(`${world.home}/.codex/sessions`)).toBe(false);
});
