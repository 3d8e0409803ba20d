import { randomBytes } from "node:crypto";
import { join } from "node:path";
import type { PlanHost, PluginLaunch, Run } from "@pi-cli-subagent/plugin-host";
import { requireFence } from "../fence.ts";
import { cacheFolder, projectFolders } from "../folders.ts";
import { launch } from "../launch.ts";
import { reportInstructions } from "./instructions.ts";
import { CONFIG } from "./login.ts";
import { writeShell } from "./shell.ts";

/**
 * OpenCode must never ask: it waits for ever on a request from a helper agent, or when it loses the reply, and a
 * refusal ends its turn. The fence still stops writes and hides secrets.
 */
const PERMISSION = {
  read: "allow",
  doom_loop: "allow",
  external_directory: "allow",
  webfetch: "deny",
  websearch: "deny",
};

const SWITCHED_OFF = ["PROJECT_CONFIG", "EXTERNAL_SKILLS", "CLAUDE_CODE", "AUTOUPDATE", "LSP_DOWNLOAD", "MODELS_FETCH"];

export const plan = async (run: Run, host: PlanHost): Promise<PluginLaunch> => {
  requireFence(host);
  const { tmpDir, login } = host;
  const env = {
    // Its shell can write whatever OpenCode can, so nothing but the conversation outlasts the run.
    XDG_DATA_HOME: join(run.sessionDir, "data"),
    XDG_CONFIG_HOME: join(tmpDir, "opencode-config"),
    XDG_STATE_HOME: join(tmpDir, "opencode-state"),
    XDG_CACHE_HOME: cacheFolder(host),
    // It would load plugins and MCP servers from `~/.opencode`, and fails if it cannot write there.
    OPENCODE_TEST_HOME: tmpDir,
    // `opencode acp` also serves HTTP on a loopback port.
    OPENCODE_SERVER_PASSWORD: randomBytes(24).toString("hex"),
    OPENCODE_PERMISSION: JSON.stringify(PERMISSION),
    ...Object.fromEntries(SWITCHED_OFF.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
    // With a new configuration folder, each run would download packages.
    npm_config_offline: "true",
    // `login` has read these, and a preset would pass them on.
    OPENCODE_CONFIG_DIR: "",
    [CONFIG]: "",
  };
  const own = { ...login.settings, ...login.credentials };
  const ofLogin = Object.keys(own).filter((name) => name.startsWith("OPENCODE_") || name in login.credentials);
  const config = {
    ...JSON.parse(own[CONFIG] ?? "{}"),
    shell: await writeShell(host, [...Object.keys(env), ...ofLogin, "OPENCODE_CONFIG"]),
    share: "disabled",
    // Each of these runs programs that a repository chooses.
    lsp: false,
    formatter: false,
    snapshot: false,
  };
  // It runs the plugins that these name despite `--pure` and OPENCODE_DISABLE_PROJECT_CONFIG. The home folder's
  // `.opencode` is the user's own, and is where OpenCode installs itself.
  const masks = projectFolders(host).flatMap((folder) => [
    ...(folder === host.home ? [] : [{ path: join(folder, ".opencode") }]),
    ...["opencode.json", "opencode.jsonc"].map((name) => ({ path: join(folder, name), content: "{}" })),
  ]);
  const session = launch(run, host, login.hint);
  return {
    ...session,
    args: ["acp", "--pure"],
    env: { ...env, OPENCODE_CONFIG: await host.writeFile("opencode.json", JSON.stringify(config)) },
    access: { masks },
    ignoresRepositoryConfig: true,
    talk: (channel) => reportInstructions(session.talk(channel), host),
  };
};
