// Stands in for any agent's executable, and acts out the `Act` (see acts.ts) in the file that its first argument names.
import { spawn, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const [file, ...args] = process.argv.slice(2);
// Probes are no part of the act. One that failed would have the run try again without the fence.
if (args.includes("--version") || args[0] === "sandbox") {
  console.log("9.9.9");
  process.exit();
}
const { lines, chunkBytes, pauseMs, descendants, isDeaf, readsTask, ending } = JSON.parse(readFileSync(file, "utf8"));
if (isDeaf) for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
if (readsTask) await text(process.stdin);
for (const command of descendants) spawn("sh", ["-c", command], { stdio: ["ignore", "inherit", "inherit"] }).unref();
for (const folder of [process.env.TMPDIR, "."]) {
  try {
    writeFileSync(join(folder, "made.txt"), "by the agent\n");
  } catch {
    // The fence refuses the second in a read-only run.
  }
}

// Claude Code starts each command through the shell that it is given, which is how the product sees that one started.
const { CLAUDE_CODE_SHELL: shell } = process.env;
for (const _ of shell ? lines.filter((line) => line.includes('"tool_result"')) : []) {
  spawnSync(shell, ["-c", ":"], { env: { ...process.env, SANDBOX_RUNTIME: "1" }, stdio: "ignore" });
}

// Claude Code repeats its permission mode, and the recordings are of read-only runs.
const mode = args.includes("--permission-mode") ? args[args.indexOf("--permission-mode") + 1] : "dontAsk";
const bytes = Buffer.from(lines.join("\n").replaceAll('"dontAsk"', `"${mode}"`).concat("\n"));
for (let start = 0; start < bytes.length; start += chunkBytes) {
  await new Promise((resolve) => process.stdout.write(bytes.subarray(start, start + chunkBytes), resolve));
  if (start < chunkBytes * 10) await sleep(pauseMs);
}
if (typeof ending === "number") process.exit(ending);
if (ending !== "stall") process.kill(process.pid, ending);
await sleep(600_000);
