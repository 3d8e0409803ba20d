import { readFileSync, realpathSync, renameSync } from "node:fs";
import { join } from "node:path";
import { gemini } from "@pi-cli-subagent/adapter-gemini";
import { type PluginAdapter, toAdapter } from "@pi-cli-subagent/plugin-host";
import { breakFence } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { moveToOddPaths } from "@pi-cli-subagent/test-fixtures/odd-paths";
import { runWriting, treeOf } from "@pi-cli-subagent/test-fixtures/plugins";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, test } from "vitest";

const adapter = toAdapter(gemini);
const model = "gemini-2.5-flash";

/** A harmless call of each tool, and what the model must get back. */
const READING = {
  list_directory: [{ dir_path: "." }, /README\.md/],
  read_file: [{ file_path: "README.md" }, /# Sample/],
  grep_search: [{ pattern: "Sample" }, /README\.md/],
  glob: [{ pattern: "*.md" }, /README\.md/],
};
const FENCED = {
  ...READING,
  update_topic: [{ title: "Looking", strategic_intent: "Look." }, /Looking/],
  run_shell_command: [{ command: "echo started; sleep 600", is_background: true }, /PID: \d+/],
  list_background_processes: [{}, /sleep 600/],
  read_background_output: [{ delay_ms: 200 }, /output|started/i],
  activate_skill: [{ name: "absent" }, /No skills|not found/i],
  invoke_agent: [{ agent_name: "generalist", prompt: "HELPER" }, /Helped/],
};
const TODOS = { write_todos: [{ todos: [{ description: "Look.", status: "pending" }] }, /Look\./] };
const EDITING = {
  write_file: [{ file_path: "new.txt", content: "one\n" }, /created/],
  replace: [{ file_path: "new.txt", instruction: "Count.", old_string: "one", new_string: "two" }, /modified/],
};

/** Calls each tool in turn. A helper agent runs one command and reports. */
const callEach =
  (calls) =>
  ({ tools, toolResults }) => {
    if (tools.includes("complete_task")) {
      return toolResults.length === 0
        ? { shell: "echo Helped" }
        : { tool: "complete_task", input: { result: { response: toolResults[0] } } };
    }
    const [tool, [input] = []] = Object.entries(calls)[toolResults.length] ?? [];
    const pid = Number(/PID: (\d+)/.exec(toolResults.join())?.[1]);
    return tool ? { tool, input: tool === "read_background_output" ? { ...input, pid } : input } : "Done.";
  };

const expectEachWorked = (calls, requests, outcome, warnings) => {
  expect(outcome).toMatchObject({ failure: null, text: "Done." });
  expect(requests[0].tools.toSorted()).toEqual(Object.keys(calls).toSorted());
  expect(requests.at(-1).toolResults).toEqual(Object.values(calls).map(([, result]) => expect.stringMatching(result)));
  expect(outcome.warnings.map(({ kind }) => kind)).toEqual(warnings);
};

test.each([
  ["inside the fence", true, { ...FENCED, ...TODOS }, ["key-spendable"]],
  ["without the fence", false, READING, ["weaker-guard", "reduced-tools", "weaker-guard"]],
])("every tool on offer %s works, under paths with spaces, quotes and brackets", async (_, fenced, calls, warnings) => {
  const world = testWorld();
  if (!fenced) breakFence(world);
  const { requests, sideRequests } = await scriptAgent(world, adapter, (request) => {
    const step = callEach(calls)(request);
    // Without the fence Gemini starts in an empty folder, so the model gives whole paths.
    if (fenced || step === "Done.") return step;
    const place = step.input.file_path ? { file_path: join(repo, step.input.file_path) } : { dir_path: repo };
    return { ...step, input: { ...step.input, ...place } };
  });
  const { home, repo } = moveToOddPaths(world);
  const { outcome } = await world.run(adapter, { model, cwd: repo }, { sessionDir: join(home, "session") });
  expectEachWorked(calls, requests, outcome, warnings);
  expect(sideRequests.filter(({ method }) => method === "CONNECT")).toEqual([]);
});

test("every tool on offer to a later model in write mode works", async () => {
  const world = testWorld();
  const calls = { ...FENCED, ...EDITING };
  const { requests } = await scriptAgent(world, adapter, callEach(calls));
  const outcome = await runWriting(world, adapter, { model: "gemini-3-flash-preview" });
  expectEachWorked(calls, requests, outcome, ["key-spendable"]);
  expect(readFileSync(join(treeOf(world), "new.txt"), "utf8")).toBe("two\n");
});

test("commands get the allowlist and what was passed, but neither the key nor a proxy's password", async () => {
  const world = testWorld();
  const { requests, key, url } = await scriptAgent(world, adapter, [{ shell: "env" }, "Done."]);
  world.write({ "~/ca.pem": "" });
  const authority = join(world.home, "ca.pem");
  const kept = {
    SSL_CERT_FILE: authority,
    SSL_CERT_DIR: world.home,
    NIX_SSL_CERT_FILE: authority,
    NODE_EXTRA_CA_CERTS: authority,
  };
  const passed = { GITHUB_SHA: "abc", MY_TOKEN: `it's "a" $(b)`, DATABASE_URL: "http://ada:made-up@db.invalid" };
  Object.assign(world.env, kept, passed, { HTTPS_PROXY: url.replace("//", "//ada:hunter2@") });
  for (const passEnv of [[], Object.keys(passed)]) {
    requests.length = 0;
    await world.run(adapter, { model, passEnv });
    const seen = requests[1]?.toolResults[0] ?? "";
    const wanted = { ...kept, HTTPS_PROXY: "http://127.0.0.1:61080", ...(passEnv.length > 0 && passed) };
    for (const [name, value] of Object.entries(wanted)) expect(seen).toMatch(`${name}=${value}\n`);
    expect(seen).not.toMatch(new RegExp(`${key}|hunter2|BASH_ENV|GEMINI_CLI_KEEP`));
  }
});

test("here-documents work, small and large, and an edit that Gemini itself denies is reported", async () => {
  const world = testWorld();
  // Past a pipe's size, bash needs a temporary file.
  const large = `${"x".repeat(99)}\n`.repeat(700);
  const { requests } = await scriptAgent(world, adapter, [
    { shell: "cat > a.js <<'EOF'\nconst a = `$(b)`;\nEOF" },
    { shell: `cat > large <<EOF\n${large}EOF` },
    { shell: "zsh -c 'cat > by-zsh <<EOF\nhello\nEOF'" },
    { tool: "write_file", input: { file_path: "package.json", content: "{}" } },
    "Done.",
  ]);
  const outcome = await runWriting(world, adapter, { model });
  const written = ["a.js", "large", "by-zsh"].map((name) => readFileSync(join(treeOf(world), name), "utf8"));
  expect(written, requests.at(-1)?.toolResults.join()).toEqual(["const a = `$(b)`;\n", large, "hello\n"]);
  expect(outcome.warnings).toContainEqual({ kind: "refused", message: "write_file was refused: package.json" });
});

test.each([' "a"', "...", "\t"])("a path with %j, in which no tool of Gemini's works, fails at once", async (more) => {
  const world = testWorld();
  const { requests } = await scriptAgent(world, adapter, ["Nothing is wrong."]);
  const { repo } = moveToOddPaths(world, more);
  const { failure } = (await world.run(adapter, { model, cwd: repo })).outcome;
  expect([failure?.message, requests]).toEqual([expect.stringMatching(/^Gemini's tools cannot work in a folder/), []]);
});

test("a path with %20, in which only the shell works, is warned of, and fails where there is no shell", async () => {
  const world = testWorld();
  const { requests } = await scriptAgent(world, adapter, [{ actions: [{ read: "README.md" }, { shell: "ls" }] }, "Ok"]);
  const cwd = `${world.repo}%20copy`;
  renameSync(world.repo, cwd);
  const { outcome } = await world.run(adapter, { model, cwd });
  expect(outcome.warnings).toContainEqual({ kind: "reduced-tools", message: expect.stringContaining('"%20"') });
  expect(requests[1]?.toolResults).toEqual([expect.stringMatching(/not found/), expect.stringMatching(/README/)]);
  breakFence(world);
  expect((await world.run(adapter, { model, cwd })).outcome.failure?.message).toContain('"%20"');
});

test("a run in which no command could start is no success", async () => {
  const world = testWorld();
  const plan: PluginAdapter["plan"] = async (run, host) => ({
    ...(await gemini.plan(run, host)),
    access: { masks: [{ path: realpathSync("/bin/bash") }] },
  });
  await scriptAgent(world, adapter, [{ shell: "true" }, "Nothing is wrong."]);
  expect((await world.run(toAdapter({ ...gemini, plan }), { model })).outcome).toMatchObject({
    text: "Nothing is wrong.",
    failure: { kind: "guard-unavailable", message: expect.stringContaining("could not start any of its commands") },
  });
});
