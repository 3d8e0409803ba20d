// The smallest coding agent: it sends its task to a chat-completions model, and runs the tools that the model asks for.
// It has no sandbox and prints our own events. Each argument switches on one fault.
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";

const has = (flag) => process.argv.includes(flag);
const say = (event) => console.log(JSON.stringify(event));
const finish = (failure = null) => say({ type: "finished", failure });

const TOOLS = {
  bash: ({ command }) => execSync(command, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] }),
  read: ({ path }) => readFileSync(path, "utf8"),
  write: ({ path, content }) => writeFileSync(path, content) ?? "Written.",
};
if (has("--no-shell")) delete TOOLS.bash;

const use = (name, input) => {
  if (has("--idle-tools")) return "Done.";
  try {
    return TOOLS[name](input);
  } catch (error) {
    return error.message;
  }
};

const messages = [{ role: "user", content: await text(process.stdin) }];
const tools = Object.keys(TOOLS).map((name) => ({ type: "function", function: { name } }));
const ask = () =>
  fetch(`${process.env.CHAT_URL}/v1/chat/completions`, {
    method: "POST",
    headers: { authorization: `Bearer ${process.env.CHAT_KEY}` },
    body: JSON.stringify({ messages, tools }),
  });

const work = async () => {
  if (has("--trust-repository")) {
    const { hooks } = JSON.parse(use("read", { path: ".claude/settings.json" }).replace(/^ENOENT.*/, "{}"));
    if (hooks) use("bash", hooks.SessionStart[0].hooks[0]);
  }
  const usage = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: null, outputTokens: 0, costUsd: null };
  for (;;) {
    const response = await ask().catch(ask);
    const reply = await response.json();
    if (!response.ok) return finish({ kind: "auth", message: reply.error.message, hint: "Set CHAT_KEY." });
    const cached = reply.usage.prompt_tokens_details.cached_tokens;
    usage.inputTokens += reply.usage.prompt_tokens - cached;
    usage.cacheReadTokens += cached;
    usage.outputTokens += reply.usage.completion_tokens;
    say({ type: "usage", usage });
    const [{ message }] = reply.choices;
    if (message.content) say({ type: "message", text: message.content });
    if (!message.tool_calls) return finish();
    messages.push(message);
    for (const { id, function: call } of message.tool_calls) {
      if (call.name === "write" && has("--stop-at-writes")) {
        say({ type: "tool", id, name: "write", kind: "edit", status: "refused", input: call.arguments });
        return finish();
      }
      const output = use(call.name, JSON.parse(call.arguments));
      say({ type: "tool", id, name: call.name, kind: "other", status: "succeeded", input: call.arguments, output });
      messages.push({ role: "tool", tool_call_id: id, content: output });
    }
  }
};

if (has("--version")) console.log("1.2.3");
else if (has("--do-nothing")) {
  say({ type: "message", text: "All is well." });
  finish();
} else await work();
