import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** The build tools need a newer Node than the product does. */
const TOOL_NODE = "node@24.21.0";
const [major, minor] = process.versions.node.split(".").map(Number);
const runsTools = major > 25 || (major === 24 && minor >= 11) || (major === 22 && minor >= 19);

const SETTINGS = {
  // Inherited from `npm install --global`, this would send the tools there too.
  npm_config_global: "false",
  // Inherited from `npm pack --dry-run`, this would install no tool.
  npm_config_dry_run: "false",
  // The project's .npmrc silences npm's banner. Errors must still show.
  npm_config_loglevel: "error",
  // Pi installs with `--omit=dev`, under which pnpm would leave out the build tools.
  NODE_ENV: undefined,
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
};

const spawn = ([program, ...args], env, stdio) => {
  const options = { cwd: root, env, stdio, encoding: "utf8" };
  // On Windows the tools are .cmd files, which only a shell starts.
  const { status, signal, error, stdout } =
    process.platform === "win32"
      ? spawnSync([program, ...args.map((arg) => `"${arg}"`)].join(" "), { ...options, shell: true })
      : spawnSync(program, args, options);
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? (signal ? 128 + constants.signals[signal] : 1));
  return stdout;
};

const REMEMBERED = join(root, ".cache/tools");
const OWN_TOOLS = join(root, "node_modules/.bin");

/** What npx adds to PATH. It is remembered, so that a clone that is set up needs neither npm nor a network. */
const toolFolders = (packages) => {
  const [known, ...kept] = existsSync(REMEMBERED) ? readFileSync(REMEMBERED, "utf8").split("\n") : [];
  const hasPnpm = [...kept, OWN_TOOLS].some((folder) => existsSync(join(folder, "pnpm")));
  if (known === packages.join() && hasPnpm && kept.every((folder) => existsSync(folder))) return kept;
  const npx = ["npx", "--yes", "--prefer-offline", ...packages, "--", "node", "--print", "process.env.PATH"];
  const path = spawn(npx, { ...process.env, ...SETTINGS }, ["ignore", "pipe", 2]).trim();
  const added = path.slice(0, -process.env.PATH.length).split(delimiter);
  const found = added.filter((folder) => existsSync(folder));
  mkdirSync(dirname(REMEMBERED), { recursive: true });
  writeFileSync(REMEMBERED, [packages, ...found].join("\n"));
  return found;
};

/** Fetches pnpm, and Node if need be, into npm's cache. Gives two ways to run a command with them, which exit if it fails. */
export const toolchain = () => {
  if (major * 100 + minor < 2019) {
    console.error(`subagent needs Node 20.19 or later, and this is Node ${process.versions.node}.`);
    process.exit(1);
  }
  const packages = [manifest.packageManager, ...(runsTools ? [] : [TOOL_NODE])].map((tool) => `--package=${tool}`);
  const others = Object.entries(process.env).filter(([name]) => name.toUpperCase() !== "PATH");
  const PATH = [...toolFolders(packages), OWN_TOOLS, process.env.PATH].join(delimiter);
  const env = { ...Object.fromEntries(others), ...SETTINGS, PATH };
  return {
    quietly: (command) => spawn(command, env, ["ignore", 2, 2]),
    run: (command) => spawn(command, env, "inherit"),
  };
};
