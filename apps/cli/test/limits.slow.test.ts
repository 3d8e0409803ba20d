// Each limit from both sides, through the built CLI with a capped heap and a watch on its resident memory.
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { type CliOptions, type CliResult, cli, configure } from "@pi-cli-subagent/test-fixtures/cli";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, it } from "vitest";

const MiB = 1024 * 1024;
/** In MiB. Only a line of tens of MiB needs the larger: it is held as bytes, as text, parsed, and written again. */
const USUAL = { heap: 64, resident: 256 };
const LONG_LINE = { heap: 448, resident: 896 };

const PEAK = `process.on("exit", () =>
  require("node:fs").writeFileSync(__filename + ".kib", String(process.resourceUsage().maxRSS)));`;

const prepared = (settings = {}): TestWorld => {
  const world = testWorld();
  configure(world, settings);
  world.write({ "~/peak.cjs": PEAK });
  return world;
};

const capped = async (world: TestWorld, args: string[], options: CliOptions = {}, cap = USUAL): Promise<CliResult> => {
  const peak = join(world.home, "peak.cjs");
  const env = { ...options.env, NODE_OPTIONS: `--max-old-space-size=${cap.heap} --require=${peak}` };
  const result = await cli(world, [...args, "--json"], { ...options, env });
  expect(result.code, result.stderr).not.toBeNull();
  expect(Number(readFileSync(`${peak}.kib`, "utf8")) / 1024).toBeLessThan(cap.resident);
  return result;
};

const answerOf = ({ code, lines }: CliResult): string => {
  expect(lines().map(({ failure }) => failure)).toEqual([null]);
  expect(code).toBe(0);
  return lines()[0]?.text ?? "";
};

const expectRefused = ({ code, lines }: CliResult, cause: string): void => {
  expect(lines()).toMatchObject([{ failure: { kind: "invalid-request", message: expect.stringContaining(cause) } }]);
  expect(code).toBe(2);
};

describe("a task", () => {
  const counting = script("await done(String(prompt.split('\\u{1F600}').length - 1))");
  const task = (length: number): string => counting + "😀".repeat(length - counting.length);

  it("may have 1,000,000 characters of four bytes each, and no more", async () => {
    const run = (input: string) => capped(prepared(), ["run", "stand-in"], { input });
    expect(answerOf(await run(task(1_000_000)))).toBe(String(1_000_000 - counting.length));
    expectRefused(await run(task(1_000_001)), "1,000,001 characters");
  });

  it("is refused with its own limit when it is just under the limit of a file", async () => {
    expectRefused(await capped(prepared(), ["run", "stand-in"], { input: "x".repeat(20 * MiB) }), "1,000,000");
  });
});

it.each([
  ["--task-file", "limit of 20 MiB"],
  ["--schema", "limit of 1 MiB"],
  ["--config", "limit of 1 MiB"],
  ["--attach", "the limit is 20,971,520"],
])("%s stops reading a file of a terabyte", async (flag, limit) => {
  const world = prepared();
  world.write({ huge: "" });
  truncateSync(join(world.repo, "huge"), MiB * MiB);
  const task = flag === "--task-file" ? [] : ["Look."];
  expectRefused(await capped(world, ["run", "stand-in", ...task, flag, "huge"]), limit);
});

it("an attachment may have 20 MiB, and no more", async () => {
  const attach = (bytes: number) => {
    const world = prepared();
    world.write({ "big.txt": "x".repeat(bytes) });
    return capped(world, ["run", "stand-in", "Look.", "--attach", "big.txt"], {}, LONG_LINE);
  };
  expect(answerOf(await attach(20 * MiB))).toBe("ok");
  expectRefused(await attach(20 * MiB + 1), "the limit is 20,971,520");
});

describe("an agent's output", () => {
  const FRAME = JSON.stringify({ type: "finished", failure: null, text: "" }).length;
  const run = (code: string, cap = USUAL) => capped(prepared(), ["run", "stand-in", script(code)], {}, cap);
  const expectCut = ({ code, lines }: CliResult): void => {
    expect(lines()).toMatchObject([{ text: "So far.", failure: { kind: "output-limit" } }]);
    expect(code).toBe(1);
  };

  it("may have a line of 64 MiB, which arrives whole, and no longer", async () => {
    const line = (bytes: number) => run(`await say("So far."); await done("x".repeat(${bytes - FRAME}))`, LONG_LINE);
    expect(answerOf(await line(64 * MiB)).length).toBe(64 * MiB - FRAME);
    expectCut(await line(64 * MiB + 1));
  });

  it("is stopped in a line that never ends", async () => {
    expectCut(await run(`await say("So far."); for (;;) await print("x".repeat(${MiB}))`));
  });

  it("is stopped in a message whose parts never end", async () => {
    const { lines } = await run(`for (;;) await emit({ type: "delta", text: "x".repeat(${MiB}) })`, LONG_LINE);
    expect(lines().map(({ failure }) => failure?.kind)).toEqual(["output-limit"]);
  });

  it.each([
    [
      "tool output",
      `emit({ type: "tool", id: "" + i, name: "sh", kind: "command", status: "succeeded", input: "", output })`,
    ],
    ["messages", "say(i + output)"],
    ["warnings", `emit({ type: "notice", kind: "k" + i, message: output })`],
    ["stray lines", `print(output + "\\n")`],
    ["standard error", "new Promise((resolve) => process.stderr.write(output, resolve))"],
  ])("has no limit in all: 512 MiB of %s pass in the usual memory", async (_name, statement) => {
    const flood = `const output = "x".repeat(65536); for (let i = 0; i < 8192; i++) await ${statement};`;
    expect(answerOf(await run(`${flood} await done("The end.")`))).toBe("The end.");
  });
});

describe("a schema", () => {
  const run = (schema: string) => {
    const world = prepared();
    world.write({ "schema.json": schema });
    return capped(world, ["run", "stand-in", script(`await done('{"a":[]}')`), "--schema", "schema.json"]);
  };

  it("may have 1 MiB, and no more", async () => {
    const sized = (bytes: number): string => `${'{"type":"object","description":"'.padEnd(bytes - 2, "x")}"}`;
    expect(answerOf(await run(sized(MiB)))).toBe('{"a":[]}');
    expectRefused(await run(sized(MiB + 1)), "1 MiB");
  });

  it("may have 64 levels, and no more", async () => {
    const nested = (levels: number): string =>
      `{"type":"object","additionalProperties":${'{"items":'.repeat(levels - 2)}{}${"}".repeat(levels - 1)}`;
    expect(answerOf(await run(nested(64)))).toBe('{"a":[]}');
    for (const levels of [65, 100_000]) expectRefused(await run(nested(levels)), "64 levels");
  });
});

describe("the settings", () => {
  const run = (edit: (text: string) => string) => {
    const world = prepared();
    const file = join(world.home, ".config/subagent/config.json");
    world.write({ [file]: edit(readFileSync(file, "utf8")) });
    return capped(world, ["run", "stand-in", "Look."]);
  };

  it("may have 1 MiB, and no more", async () => {
    expect(answerOf(await run((text) => text.padEnd(MiB)))).toBe("ok");
    expectRefused(await run((text) => text.padEnd(MiB + 1)), "1 MiB");
  });

  it("are read to 64 levels, though no setting is that deep, and no further", async () => {
    const nested = (levels: number) => () => `{"plugins":${"[".repeat(levels - 1)}${"]".repeat(levels - 1)}}`;
    expectRefused(await run(nested(64)), "plugins");
    expectRefused(await run(nested(65)), "64 levels");
  });
});

it("a call may name 16 agents, which run `concurrency` at a time, and no more", async () => {
  const world = prepared({ concurrency: 3 });
  const call = (count: number) => {
    const agents = Array.from({ length: count }, (_, index) => `stand-in:m${index}`).join();
    return capped(world, [
      "run",
      agents,
      script("const at = Date.now(); await sleep(300); await done(JSON.stringify([at, Date.now()]))"),
    ]);
  };
  const { code, lines } = await call(16);
  const spans = lines().map(({ text }): [number, number] => JSON.parse(text));
  expect([code, spans.length]).toEqual([0, 16]);
  for (const [at] of spans) expect(spans.filter(([from, to]) => from <= at && at < to).length).toBeLessThanOrEqual(3);
  expectRefused(await call(17), "16");
});

it("runs may nest 2 deep, and no deeper", async () => {
  const world = prepared();
  // The agent's sandbox has no room for another, so each level's variables are carried to a call of its own.
  const inside = async (env: Record<string, string>): Promise<Record<string, string>> => {
    const task = script("await done(JSON.stringify(process.env))");
    const seen = Object.entries<string>(JSON.parse(answerOf(await capped(world, ["run", "stand-in", task], { env }))));
    return Object.fromEntries(seen.filter(([name]) => name === "SUBAGENT_DEPTH"));
  };
  const env = await inside(await inside({}));
  expectRefused(await capped(world, ["run", "stand-in", "Look."], { env }), "2 deep");
});
