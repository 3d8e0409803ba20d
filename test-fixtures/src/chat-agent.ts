import { fileURLToPath } from "node:url";
import type { PluginAdapter, PluginEvent } from "@pi-cli-subagent/plugin-host";

const AGENT = fileURLToPath(new URL("../agents/chat-agent.mjs", import.meta.url));

/** A stand-in that really talks to a scripted model. `agents/chat-agent.mjs` lists the faults. */
export const chatAgent = (...faults: string[]): PluginAdapter => ({
  name: "chat",
  command: [process.execPath, AGENT, ...faults],
  versionArgs: ["--version"],
  supports: ["write"],
  loginEnv: ["CHAT_KEY"],
  scripted: ({ url, key }) => ({ env: { CHAT_URL: url, CHAT_KEY: key } }),
  plan: (run, host) => ({
    env: { CHAT_URL: host.variable("CHAT_URL") ?? "" },
    warnings: [{ kind: "login-visible", message: "Its commands can see its key." }],
    async *talk({ send, end, lines }) {
      send(run.prompt);
      end();
      for await (const line of lines) yield JSON.parse(line) as PluginEvent;
    },
  }),
});
