// Behind every npm script: brings the pinned tools and the dependencies, builds, and runs the task.
// It needs only Node 20 and npm, and keeps standard output for the task itself.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { ensureSystemTools } from "./system-tools.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const [task, ...args] = process.argv.slice(2);

/** The build tools need a newer Node than the product does. */
const TOOL_NODE = "node@24.21.0";
const [major, minor] = process.versions.node.split(".").map(Number);
const tools = [manifest.packageManager, ...(major * 100 + minor < 2219 ? [TOOL_NODE] : [])];

const QUICK_CLIS = "@pi-cli-subagent/pinned-clis";
const SLOW_CLIS = "@pi-cli-subagent/pinned-slow-clis";

/** What each task leaves out of the install, whether it runs agents, and its command. */
const TASKS = {
  build: { without: [QUICK_CLIS, SLOW_CLIS] },
  start: { without: [QUICK_CLIS, SLOW_CLIS] },
  demo: { without: [SLOW_CLIS], runsAgents: true, command: ["node", "scripts/demo.ts"] },
  test: { without: [SLOW_CLIS], runsAgents: true, command: ["pnpm", "exec", "vitest", "run", "--project", "quick"] },
  "test:slow": { without: [], runsAgents: true, command: ["pnpm", "exec", "vitest", "run", "--project", "slow"] },
  exec: { without: [], command: ["pnpm", "exec"] },
};

const run = (command, stdio) => {
  const env = {
    ...process.env,
    npm_config_global: "false",
    TURBO_TELEMETRY_DISABLED: "1",
    TURBO_NO_UPDATE_NOTIFIER: "1",
  };
  const npxArgs = ["--yes", "--prefer-offline", ...tools.flatMap((tool) => ["--package", tool]), "--", ...command];
  const { status, error } = spawnSync("npx", npxArgs, { cwd: root, env, stdio, shell: process.platform === "win32" });
  if (error) console.error(`Cannot run npx: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
};

const { without, runsAgents, command } = TASKS[task];
if (runsAgents) await ensureSystemTools();
const quiet = ["ignore", 2, 2];
run(["pnpm", "install", "--frozen-lockfile", ...without.map((name) => `--filter=!${name}`)], quiet);
run(["pnpm", "exec", "turbo", "run", "build", "--filter=./apps/*"], quiet);
if (command) run([...command, ...args], "inherit");
if (task === "start") {
  // In this process, so that signals and the exit code are the CLI's own.
  process.chdir(process.env.INIT_CWD ?? ".");
  process.argv.splice(2, 1);
  await import(pathToFileURL(join(root, manifest.bin.subagent)).href);
}
