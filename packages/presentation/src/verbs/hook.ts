import type { Verb } from "./verb.ts";

export const hook = {
  args: ["HOOK", "[AGENTS]"],
  summary: "review from a git hook, or when a host agent stops",
  flags: {},
  examples: ["hook pre-push"],
} as const satisfies Verb;
