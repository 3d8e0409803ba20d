import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Adapter } from "@pi-cli-subagent/core";
import { toAdapter } from "@pi-cli-subagent/plugin-host";
import { moveToOddPaths } from "@pi-cli-subagent/test-fixtures/odd-paths";
import { runWriting, treeOf } from "@pi-cli-subagent/test-fixtures/plugins";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { expect, test } from "vitest";
import { opencode } from "../src/index.ts";

const agent = toAdapter(opencode);

const WARNINGS = ["key-spendable", "approximate-usage"];

/** A harmless call of each tool, and what the model must get back. */
const READING = {
  bash: [{ command: "cat <<EOF\nhello\nEOF", description: "Greet" }, /^hello/],
  read: [{ filePath: "README.md" }, /# Sample/],
  glob: [{ pattern: "*.md" }, /README\.md/],
  grep: [{ pattern: "Sample" }, /README\.md/],
  skill: [{ name: "customize-opencode" }, /<skill_content/],
  todowrite: [{ todos: [{ content: "Look.", status: "pending", priority: "low" }] }, /Look\./],
  task: [{ description: "Help", prompt: "HELPER", subagent_type: "explore" }, /Helped/],
};
const editing = (result?: RegExp) => ({
  write: [{ filePath: "new.txt", content: "one\n" }, result ?? /Wrote/],
  edit: [{ filePath: "README.md", oldString: "Sample", newString: "Changed" }, result ?? /applied/],
});
const PATCHING = {
  apply_patch: [{ patchText: "*** Begin Patch\n*** Add File: new.txt\n+one\n*** End Patch" }, /new\.txt/],
};

const callEach =
  (calls) =>
  ({ prompt, toolResults }) => {
    if (prompt.includes("HELPER")) return "Helped.";
    const [tool, [input] = []] = Object.entries(calls)[toolResults.length] ?? [];
    return tool ? { tool, input } : "Done.";
  };

const expectEachWorked = (calls, requests, outcome) => {
  expect(outcome).toMatchObject({ failure: null, text: "Done." });
  expect(requests[0].tools.toSorted()).toEqual(Object.keys(calls).toSorted());
  expect(requests.at(-1).toolResults).toEqual(Object.values(calls).map(([, result]) => expect.stringMatching(result)));
  expect(outcome.warnings.map(({ kind }) => kind)).toEqual(WARNINGS);
};

test("every tool on offer works or meets the fence, under paths with spaces, quotes and brackets", async () => {
  const world = testWorld();
  world.env.SHELL = "/usr/bin/zsh";
  const calls = { ...READING, ...editing(/FileSystem\.writeFile|read-only/i) };
  const { requests, sideRequests } = await scriptAgent(world, agent, callEach(calls));
  world.write({ "~/.local/share/opencode/auth.json": "{}" });
  const { home, repo } = moveToOddPaths(world, ' "a"');
  const { outcome } = await world.run(agent, { cwd: repo }, { sessionDir: join(home, "session") });
  expectEachWorked(calls, requests, outcome);
  expect(sideRequests.filter(({ method }) => method === "CONNECT")).toEqual([]);
});

test.each([
  ["m", editing()],
  // OpenCode offers this family of models a patch tool in place of the other two.
  ["gpt-5", PATCHING],
])("every tool on offer to the model %s in write mode works", async (model, edits) => {
  const world = testWorld();
  const calls = { ...READING, ...edits };
  const { requests } = await scriptAgent(world, agent, callEach(calls));
  world.env.OPENCODE_CONFIG_CONTENT = JSON.stringify({ provider: { scripted: { models: { "gpt-5": {} } } } });
  expectEachWorked(calls, requests, await runWriting(world, agent, { model: `scripted/${model}` }));
  expect(readFileSync(join(treeOf(world), "new.txt"), "utf8")).toBe("one\n");
});

/** Keeps each line that the agent prints. */
const tapped = (adapter: Adapter, printed: string[]): Adapter => ({
  ...adapter,
  plan: (run, host) =>
    Effect.map(adapter.plan(run, host), (launch) => ({
      ...launch,
      talk: (channel) =>
        launch.talk({ ...channel, lines: Stream.tap(channel.lines, (line) => Effect.sync(() => printed.push(line))) }),
    })),
});

// OpenCode waits for ever when it loses a reply, and it never passes on a helper agent's request.
test.each(["itself", "general", "explore"])("OpenCode never asks for permission, as %s", async (who) => {
  const world = testWorld();
  world.write({ ".env": "FILE_SECRET", ".env.local": "FILE_SECRET", "~/.ssh/id_ed25519": "FILE_SECRET" });
  const printed: string[] = [];
  const adapter = tapped(agent, printed);
  const secrets = [join(world.repo, ".env"), join(world.repo, ".env.local"), join(world.home, ".ssh/id_ed25519")];
  // By default it asks about each of these, and about the third of three calls that are the same.
  const steps = [{ actions: secrets.map((read) => ({ read })) }, { actions: Array(3).fill({ read: "README.md" }) }];
  const task = { tool: "task", input: { description: "Help", prompt: "HELPER", subagent_type: who } };
  const script = who === "itself" ? [...steps, "Done."] : [task, ...steps, "Helped.", "Done."];
  const { requests } = await scriptAgent(world, adapter, script);
  const { outcome } = await world.run(adapter, { timeoutMs: 90_000 });
  expect(printed.filter((line) => line.includes("session/request_permission"))).toEqual([]);
  expect(outcome).toMatchObject({ failure: null, text: "Done." });
  expect(Math.max(...requests.map(({ toolResults }) => toolResults.length))).toBe(6);
  expect(JSON.stringify(requests)).not.toContain("FILE_SECRET");
});
