import { OUTPUT } from "./flags.ts";
import type { Verb } from "./verb.ts";

export const setup = {
  args: ["HOST"],
  summary: "register the MCP server in a host, for all your projects",
  details:
    "HOST is claude, codex, cursor or vscode. It writes no secret, keeps your other settings, and is safe to repeat.",
  flags: {
    "stop-hook": { help: "also have each change reviewed when claude or codex stops" },
    remove: { help: "take out the server and the hook; with --stop-hook, the hook alone" },
    "dry-run": { help: "only say what would change" },
    json: OUTPUT.json,
  },
  examples: ["setup claude", "setup codex --stop-hook --dry-run", "setup cursor --remove"],
} as const satisfies Verb;
