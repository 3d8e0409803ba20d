import type { Verb } from "./verb.ts";

export const setup = {
  args: ["HOST"],
  summary: "register the MCP server in a host, for all your projects",
  flags: {},
  examples: ["setup claude"],
} as const satisfies Verb;
