// Behind every npm script: brings the pinned tools and the dependencies, builds the apps, and hands over.
// It needs only Node 20 and npm, and keeps standard input and output for the task itself.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isFresh, markFresh } from "./setup/freshness.mjs";
import { keepGlobalInstall } from "./setup/git-install.mjs";
import { install } from "./setup/install.mjs";
import { manifest, root, toolchain } from "./setup/toolchain.mjs";
import { ensureSystemTools } from "./system-tools.mjs";

/** The workspace's packages that download agent CLIs or the vendors' SDKs. */
const [QUICK_CLIS, SLOW_CLIS, BENCH] = ["./test-fixtures/clis", "./test-fixtures/slow-clis", "./bench"];

const [task, ...args] = process.argv.slice(2);

/** With arguments, Vitest runs as it is told, and nothing is cached. */
const tests = (suite) => (args.length > 0 ? ["vitest", "run", "--project", suite] : ["node", "scripts/test.ts", suite]);

/** For each task: the CLIs that it installs, the system's programs that it needs, and its command. */
const TASKS = {
  prepare: {},
  build: {},
  start: {},
  tarballs: { command: ["node", "scripts/tarballs.ts"] },
  demo: { clis: [QUICK_CLIS], needs: "agents", command: ["node", "scripts/demo.ts"] },
  bench: { clis: [QUICK_CLIS, BENCH], needs: "agents", command: ["node", "bench/main.ts"] },
  faults: { needs: "agents", command: ["node", "scripts/faults.ts"] },
  test: { clis: [QUICK_CLIS], needs: "quick", command: tests("quick") },
  "test:slow": { clis: [QUICK_CLIS, SLOW_CLIS, BENCH], needs: "slow", command: tests("slow") },
  // The extension is checked against Pi's own types, and the benchmark against the vendors'.
  check: { clis: [SLOW_CLIS, BENCH], command: ["node", "scripts/check.ts"] },
  exec: { clis: [QUICK_CLIS, SLOW_CLIS], command: [] },
};

const { clis = [], needs, command } = TASKS[task];

const setUp = () => {
  const { quietly, run } = toolchain();
  install(quietly, [".", "./packages/*", "./apps/*", "./test-fixtures", ...clis]);
  if (!isFresh()) {
    quietly(["turbo", "run", "build", "--filter=./apps/*"]);
    markFresh();
  }
  return run;
};

if (task === "prepare") {
  // npm runs this when it packs, or installs from git. So does the `pnpm install` above, which must not recurse.
  if (process.env.npm_config_user_agent?.startsWith("pnpm")) process.exit(0);
  keepGlobalInstall();
}
if (needs) await ensureSystemTools(needs);
if (task === "start") {
  if (!isFresh()) setUp();
  // In this process, so that signals and the exit code are the CLI's own.
  process.chdir(process.env.INIT_CWD ?? ".");
  process.argv.splice(2, 1);
  await import(pathToFileURL(join(root, manifest.bin.subagent)).href);
} else {
  const run = setUp();
  if (command) run([...command, ...args]);
}
