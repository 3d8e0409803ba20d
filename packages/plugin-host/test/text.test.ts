import { type PluginLaunch, toAdapter } from "@pi-cli-subagent/plugin-host";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, test } from "vitest";

const run = async (command: string, talk: PluginLaunch["talk"]) => {
  const adapter = toAdapter({ name: "mine", command: ["sh", "-c", command], plan: () => ({ talk }) });
  return (await testWorld(null).run(adapter, {})).outcome;
};

const plainText: PluginLaunch["talk"] = async function* (channel) {
  for await (const text of channel.text) yield { type: "delta", text };
  yield { type: "finished" };
};

test.each([
  ["two paragraphs", String.raw`printf 'One.\n\nTwo.\n'`, "One.\n\nTwo.\n"],
  ["a patch with a line of one space", String.raw`printf '\n-a\n \n\t\n+b\n\n\n'`, "\n-a\n \n\t\n+b\n\n\n"],
  ["carriage returns and no last newline", String.raw`printf 'a\r\n\r\nb\rc'`, "a\r\n\r\nb\rc"],
  ["a character in two writes", String.raw`printf 'caf\303'; sleep 0.2; printf '\251'`, "café"],
])("plain text with %s is read whole", async (_, command, text) => {
  expect(await run(command, plainText)).toMatchObject({ failure: null, text });
});

test("a question without a newline arrives while the agent waits for the reply", async () => {
  const outcome = await run(`printf 'Name? '; read name; printf "Hello, $name."`, async function* (channel) {
    for await (const text of channel.text) {
      if (text === "Name? ") channel.send("Ada\n");
      else yield { type: "finished", text };
    }
  });
  expect(outcome.text).toBe("Hello, Ada.");
});

test("a plugin that parses each line as JSON gets no blank line", async () => {
  const outcome = await run(String.raw`printf '\n \n{"type":"finished","text":"ok"}\r\n\n'`, async function* (channel) {
    for await (const line of channel.lines) yield JSON.parse(line);
  });
  expect(outcome).toMatchObject({ failure: null, text: "ok" });
});

test("reading the output in two ways fails, since each would get only a part", async () => {
  const outcome = await run("echo one", async function* (channel) {
    for await (const text of channel.lines) yield { type: "message", text };
    yield* plainText(channel);
  });
  expect(outcome.failure?.message).toMatch(/"mine" threw in talk: .*`text`.*`lines`/);
});
