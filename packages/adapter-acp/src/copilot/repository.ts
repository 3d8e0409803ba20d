import { basename, dirname, join } from "node:path";
import type { PlanHost, PluginLaunch } from "@pi-cli-subagent/plugin-host";
import { projectFolders } from "../folders.ts";

/**
 * Over ACP, Copilot loads these even from a folder that it does not trust, and runs the hooks despite
 * `disableAllHooks`. It leaves MCP servers, extensions and Claude Code's hooks alone there.
 */
const MASKED = [".github/hooks", ".github/copilot", ".github/agents", ".claude/agents", ".github/lsp.json"];

export const masksFor = (host: PlanHost): NonNullable<NonNullable<PluginLaunch["access"]>["masks"]> =>
  projectFolders(host).flatMap((folder) =>
    MASKED.map((name) => ({ path: join(folder, name), content: name.endsWith(".json") ? "{}" : undefined })),
  );

/** Over ACP, it follows these despite `--no-custom-instructions`. Tasks are often about them, so they stay visible. */
const INSTRUCTIONS = [
  ...["AGENTS.md", "CLAUDE.md", "GEMINI.md", ".claude/CLAUDE.md", ".claude/rules"],
  ...[".github/copilot-instructions.md", ".github/instructions"],
];

export const instructionWarnings = async (host: PlanHost): Promise<NonNullable<PluginLaunch["warnings"]>> => {
  const paths = projectFolders(host)
    .filter((folder) => folder.length >= host.policy.root.length)
    .flatMap((folder) => INSTRUCTIONS.map((name) => join(folder, name)));
  const exist = await Promise.all(
    paths.map(async (path) => (await host.listDir(dirname(path))).includes(basename(path))),
  );
  const found = paths.filter((_, index) => exist[index]);
  const message = `Copilot follows ${found.join(", ")}, and has no switch for it: a change there can steer this answer.`;
  return found.length > 0 ? [{ kind: "repository-instructions", message }] : [];
};
