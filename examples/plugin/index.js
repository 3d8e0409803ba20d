import { join } from "node:path";

const NOTHING_FROM_THE_REPOSITORY = [
  "--no-approve",
  "--no-extensions",
  "--no-mcp",
  "--no-skills",
  "--no-context-files",
];

const pi = {
  name: "pi",
  command: ["pi"],
  installHint: "npm install -g @earendil-works/pi-coding-agent",
  versionArgs: ["--version"],
  supports: ["write", "resume"],
  loginEnv: ["ANTHROPIC_API_KEY", "OPENAI_API_KEY"],
  plan: (run, host) => ({
    args: [
      ...["--mode", "json", "--offline", "--agent-dir", host.tmpDir, "--session-dir", run.sessionDir],
      ...NOTHING_FROM_THE_REPOSITORY,
      ...(run.model ? ["--model", run.model] : []),
      ...(run.effort ? ["--thinking", run.effort] : []),
      ...(run.resume ? ["--session", run.resume] : []),
    ],
    env: { PI_TELEMETRY: "0" },
    access: { binds: [{ source: join(host.home, ".pi/agent/models.json"), target: join(host.tmpDir, "models.json") }] },
    ignoresRepositoryConfig: true,
    talk: (channel) => talk(run.prompt, channel),
  }),
  scripted: ({ url, key }) => {
    const scripted = {
      baseUrl: `${url}/v1`,
      api: "openai-completions",
      apiKey: "$OPENAI_API_KEY",
      models: [{ id: "m" }],
    };
    const files = { ".pi/agent/models.json": JSON.stringify({ providers: { scripted } }) };
    return { env: { OPENAI_API_KEY: key }, files, model: "scripted/m" };
  },
};

function talk(prompt, { send, end, decodeJson }) {
  send(prompt);
  end();
  const usage = { inputTokens: 0, cacheReadTokens: 0, outputTokens: 0 };
  let last;
  return decodeJson(function* ({ type, id, message, toolCallId, toolName, args, isError }) {
    const tool = { type: "tool", id: toolCallId, name: toolName, kind: toolName === "bash" ? "command" : "other" };
    if (type === "session") yield { type: "session", sessionId: id };
    if (type === "tool_execution_start") yield { ...tool, status: "started", input: args.command ?? args.path };
    if (type === "tool_execution_end") yield { ...tool, status: isError ? "failed" : "succeeded" };
    if (type === "message_end" && message.role === "assistant") {
      last = message;
      usage.inputTokens += message.usage.input;
      usage.cacheReadTokens += message.usage.cacheRead;
      usage.outputTokens += message.usage.output;
      yield { type: "usage", usage };
      yield { type: "message", text: message.content.map((part) => part.text ?? "").join("") };
    }
    if (type === "agent_settled") {
      // Pi exits with 0 after a provider's error too.
      const problem = last?.errorMessage ?? `Pi stopped: ${last?.stopReason}`;
      const kind = problem.startsWith("401") ? "auth" : "agent-error";
      yield { type: "finished", failure: last?.stopReason === "stop" ? null : { kind, message: problem } };
    }
  });
}

/** @type {import("@pi-cli-subagent/plugin-host").Plugin} */
export default {
  apiVersion: 1,
  name: "subagent-plugin-pi",
  adapters: [pi],
  observers: [{ onOutcome: ({ agent, status, title }) => console.error(`${agent} ${status}: ${title}`) }],
};
