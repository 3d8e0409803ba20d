// An ACP agent for faults that a real one will not produce on demand. Its argument is JavaScript for an object of
// handlers by method, which replace the defaults below. A handler's result is the answer, and what it throws the error.
import { createInterface } from "node:readline";

const write = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const waiting = new Map();
const heard = [];
const tools = {
  write,
  heard,
  update: (update, sessionId = "s1") => write({ method: "session/update", params: { sessionId, update } }),
  say: (text, sessionId) =>
    tools.update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } }, sessionId),
  ask: (method, params) =>
    new Promise((resolve) => {
      const id = `ask-${waiting.size}`;
      waiting.set(id, resolve);
      write({ id, method, params: { sessionId: "s1", ...params } });
    }),
  hang: () => new Promise(() => {}),
  done: { stopReason: "end_turn" },
};
const handlers = {
  initialize: () => ({ protocolVersion: 1 }),
  "session/new": () => ({ sessionId: "s1" }),
  "session/prompt": ({ sessionId }) => {
    tools.say(JSON.stringify(heard), sessionId);
    return tools.done;
  },
  ...new Function(...Object.keys(tools), `return ${process.argv[2]}`)(...Object.values(tools)),
};

createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params, result, error } = JSON.parse(line);
  if (!method) return waiting.get(id)?.(result ?? error);
  heard.push({ method, params });
  try {
    if (!handlers[method]) throw { code: -32601, message: "Method not found" };
    const result = await handlers[method](params);
    if (id !== undefined) write({ id, result: result ?? null });
  } catch (error) {
    if (id !== undefined) write({ id, error });
  }
});
