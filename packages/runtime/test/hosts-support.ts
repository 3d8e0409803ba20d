import { readFileSync } from "node:fs";
import { join } from "node:path";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { createSubagent, type SetupOptions, type SubagentClient } from "../src/index.ts";

export const FILES = {
  claude: "~/.claude.json",
  codex: "~/.codex/config.toml",
  cursor: "~/.cursor/mcp.json",
  vscode: "~/.config/Code/User/mcp.json",
} as const;
export const HOOK_FILES = { claude: "~/.claude/settings.json", codex: "~/.codex/hooks.json" } as const;

/** A user who has installed `subagent`, with no host's command on the PATH. */
export const hostsWorld = (files: Record<string, string | Uint8Array> = {}) => {
  const world = testWorld(null);
  const path = (name: string): string => join(world.home, name.slice(2));
  world.env.PATH = path("~/bin");
  world.write({ "~/lib/cli/dist/main.js": "", ...files });
  const program = path("~/lib/cli/dist/main.js");
  const call = async <A>(use: (subagent: SubagentClient) => Promise<A>): Promise<A> => {
    const subagent = createSubagent({ env: world.env });
    return use(subagent).finally(subagent.close);
  };
  const read = (name: string): string => readFileSync(path(name), "utf8");
  return {
    ...world,
    path,
    program,
    read,
    json: (name: string) => JSON.parse(read(name)),
    setup: (host: SetupOptions["host"], options: Partial<SetupOptions> = {}) =>
      call((subagent) => subagent.setup({ host, program, ...options })),
    status: async (name: SetupOptions["host"]) =>
      (await call((subagent) => subagent.doctor({ agent: "codex" }))).hosts.find(({ host }) => host === name),
  };
};
