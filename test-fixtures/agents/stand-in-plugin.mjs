// The stand-in agent as a plain plugin, for tests that reach it through the settings.
import { fileURLToPath } from "node:url";

const EVENTS = ["session", "message", "delta", "tool", "usage", "notice", "finished", "abort", "stray", "unknown"];

export default {
  apiVersion: 1,
  name: "stand-in",
  adapters: [
    {
      name: "stand-in",
      command: [process.execPath, fileURLToPath(new URL("stand-in.mjs", import.meta.url))],
      installHint: "It comes with the tests.",
      supports: ["write", "resume", "cost"],
      loginEnv: ["STAND_IN_KEY"],
      login: () => ({ description: "none", status: "found" }),
      plan: (run) => ({
        args: [run.sessionDir, run.resume ?? ""],
        ignoresRepositoryConfig: true,
        talk({ send, end, decodeJson }) {
          send(run.prompt);
          end();
          return decodeJson((line) => [EVENTS.includes(line.type) ? line : { type: "unknown", name: `${line.type}` }]);
        },
      }),
    },
  ],
};
