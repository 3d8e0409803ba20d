import { readFileSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import type { Mode, RunEvent } from "@pi-cli-subagent/core";
import { ended } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { runWriting } from "@pi-cli-subagent/test-fixtures/plugins";
import { VERDICT } from "@pi-cli-subagent/test-fixtures/recordings/claude";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import type { Action, Script } from "@pi-cli-subagent/verify";
import * as Effect from "effect/Effect";
import type { JsonObject } from "effect/Schema";
import { describe, expect, test } from "vitest";
import { doing, inWorktree, play } from "./support.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const FILES = {
  "README.md": "# Sample\n",
  "pixel.png": Buffer.from(PIXEL, "base64"),
  "book.ipynb": JSON.stringify({ cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 }),
};

/** Harmless calls of each tool. A tool that the CLI offers and this table lacks fails the test. */
const harmlessCalls = (cwd: string, mode: Mode): Record<string, ReadonlyArray<JsonObject>> => ({
  Read: [
    { file_path: join(cwd, "README.md") },
    { file_path: join(cwd, "pixel.png") },
    { file_path: join(cwd, "book.ipynb") },
  ],
  Glob: [{ pattern: "**/*.md" }, { pattern: "*.none", path: cwd }],
  Grep: [{ pattern: "Sample", output_mode: "content", "-C": 1 }, { pattern: "nothing like it" }],
  Bash: [
    { command: "for f in $(ls); do wc -c $f; done", description: "Count", timeout: 60_000 },
    { command: "true", dangerouslyDisableSandbox: true },
    { command: "grep nothing README.md" },
    { command: 'cd "$TMPDIR" && echo a > a && rm a' },
    { command: "true &" },
    { command: "" },
    { command: "seq 100000" },
  ],
  ...(mode === "write" && {
    Edit: [{ file_path: join(cwd, "README.md"), old_string: "Sample", new_string: "Example" }],
    Write: [{ file_path: join(cwd, "new/file.txt"), content: "new\n" }],
  }),
});

test.each([
  ["read-only", false],
  ["read-only", true],
  ["write", false],
  ["write", true],
] as const)("in %s mode (schema: %s), every tool on offer can be called without a warning", async (mode, hasSchema) => {
  const world = testWorld(FILES);
  const calls = harmlessCalls(world.repo, mode);
  const turns = Object.entries(calls).map(([tool, inputs]) => inputs.map((input): Action => ({ tool, input })));
  const script: Script = ({ toolResults }, turn) => {
    const actions = turns[turn];
    if (actions) return { actions };
    // The CLI keeps a long output in a file, and tells the model to read it.
    const saved = /saved to: (.*)/.exec(toolResults.join("\n"))?.[1] ?? "";
    if (turn === turns.length) return { tool: "Read", input: { file_path: saved, limit: 5 } };
    return hasSchema ? { data: { verdict: "good" } } : "Done.";
  };
  const model = await scriptAgent(world, claude, script);
  const events: RunEvent[] = [];
  const options = {
    format: hasSchema ? VERDICT : undefined,
    onEvent: (event: RunEvent) => Effect.sync(() => void events.push(event)),
  };
  const outcome =
    mode === "write" ? await runWriting(world, claude, {}, options) : (await world.run(claude, {}, options)).outcome;

  const known = [...Object.keys(calls), ...(hasSchema ? ["StructuredOutput"] : [])];
  expect(new Set(model.requests.flatMap(({ tools }) => tools))).toEqual(new Set(known));
  expect(ended(events).filter(({ status }) => status !== "succeeded")).toEqual([]);
  expect(ended(events)).toHaveLength(turns.flat().length + 1);
  expect(outcome).toMatchObject({ status: "succeeded", warnings: [], data: hasSchema ? { verdict: "good" } : null });
});

test("calls that the CLI turns down for their arguments do not fail the run", async () => {
  const inputs = [
    {},
    { command: "true", run_in_background: true },
    { command: "true", allowed_domains: ["a.invalid"] },
  ];
  const { outcome, tools } = await play(testWorld(), doing(...inputs.map((input) => ({ tool: "Bash", input }))));
  expect(tools.map(({ status }) => status)).toEqual(["failed", "failed", "failed"]);
  expect(outcome).toMatchObject({ status: "succeeded", warnings: [] });
});

describe("here-documents", () => {
  // Too long for a pipe, so that every shell needs a temporary file.
  const LONG = "line\n".repeat(14_000);
  const shell = `cd / && wc -l <<EOF\n${LONG}EOF\nwc -w <<< "one two"`;

  test.each(["/bin/bash", "/bin/zsh", "/bin/sh", "/usr/bin/fish"])(
    "work in both modes when SHELL is %s",
    async (SHELL) => {
      const world = testWorld();
      world.env.SHELL = SHELL;
      expect((await play(world, doing({ shell }))).seen).toMatch(/^14000\n2\b/);

      const { path, run } = inWorktree(world);
      await scriptAgent(world, claude, doing({ shell: `cat > a.txt <<EOF\n${LONG}EOF` }));
      await run(claude);
      expect(readFileSync(join(path, "a.txt"), "utf8")).toBe(LONG);
    },
  );

  test("work in the launch for macOS, whose zsh reads no start-up file", async () => {
    const world = testWorld();
    const startUp = "export FROM_RC=rc-value; leak() { echo rc-value; }; echo ran >> ~/ran\n";
    world.write({ "~/.zshenv": startUp, "~/.zprofile": startUp, "~/.zshrc": startUp, "~/ran": "" });
    const onMac = {
      ...claude,
      plan: (run, host) => claude.plan(run, { ...host, platform: "darwin" }),
    } satisfies typeof claude;
    const script = doing({ shell }, { shell: 'echo "zsh $ZSH_VERSION"; env; leak; true' });
    const { outcome, seen } = await play(world, script, {}, onMac);

    expect(seen).toMatch(/^14000\n2\b.*zsh \d/s);
    expect(seen).not.toContain("rc-value");
    expect(readFileSync(join(world.home, "ran"), "utf8")).toBe("");
    expect(outcome).toMatchObject({ status: "succeeded", warnings: [{ kind: "environment-visible" }] });
  });
});
