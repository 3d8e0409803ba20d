// One read-only turn through the Codex SDK, streamed so that its memory stays flat. Prints the answer.
import { Codex } from "@openai/codex-sdk";

const [codexPathOverride, task] = process.argv.slice(2);
const thread = new Codex({ codexPathOverride }).startThread({ sandboxMode: "read-only" });
let answer = "";
for await (const event of (await thread.runStreamed(task)).events) {
  if (event.type === "item.completed" && event.item.type === "agent_message") answer = event.item.text;
  if (event.type === "turn.completed") console.log(answer);
}
