// One turn through the Claude Agent SDK, with the tools that a read-only run has. Prints the answer.
import { query } from "@anthropic-ai/claude-agent-sdk";

const [pathToClaudeCodeExecutable, prompt] = process.argv.slice(2);
const options = { pathToClaudeCodeExecutable, tools: ["Read", "Grep", "Glob", "Bash"] };
for await (const message of query({ prompt, options })) {
  if (message.type === "result" && message.subtype === "success" && !message.is_error) console.log(message.result);
}
