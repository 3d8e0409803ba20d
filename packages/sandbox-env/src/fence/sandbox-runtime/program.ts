import { MARKER } from "../../containment/keeper/sweep.ts";

/** What the runner is told, in the variable `JOB`. */
export interface Job {
  /** sandbox-runtime's entry file. */
  readonly library: string;
  /** Its configuration. */
  readonly config: object;
  readonly cwd: string;
}

/**
 * Runs inside the sandbox, as the command's parent. The command and its environment come over descriptor 3, so no
 * wrapper obeys, alters or shows them. Names of signals follow, and the command's ending goes back.
 */
const SUPERVISOR = `
const channel = new (require("node:net").Socket)({ fd: 3 });
let child;
const send = (name) => { try { process.kill(-child.pid, name); } catch {} };
const end = (ending) => { send("SIGKILL"); channel.end(JSON.stringify(ending) + "\\n", () => process.exit(0)); };
const start = ({ file, args, cwd, env }) => {
  child = require("node:child_process").spawn(file, args, { cwd, env, stdio: "inherit", detached: true });
  child.on("error", (error) => end({ problem: error.message })).on("exit", (code, signal) => end({ code, signal }));
};
require("node:readline").createInterface({ input: channel })
  .on("line", (line) => (child ? send(line) : start(JSON.parse(line))))
  .on("error", () => {})
  .on("close", () => { send("SIGKILL"); process.exit(0); });
`;

/**
 * The one process that loads sandbox-runtime, for one command, since the library keeps its policy in global state. It
 * is source text for `node -e`, like the keeper. Its arguments are the command, whose variables travel as `V0`, `V1`…
 *
 * It never calls `initialize`, which would start the library's proxy and add signal handlers. It passes signals in and
 * ends as the command did. If the sandbox fails, it dies of KILL, since an exit code would pass for the command's.
 */
export const RUNNER = `
const { library, config, cwd } = JSON.parse(process.env.JOB);
const [file, ...args] = process.argv.slice(1);
const env = {};
for (let index = 0, pair; (pair = process.env["V" + index]) !== undefined; index++) {
  env[pair.slice(0, pair.indexOf("="))] = pair.slice(pair.indexOf("=") + 1);
  delete process.env["V" + index];
}
delete process.env.JOB;
if (process.env.${MARKER}) env.${MARKER} = process.env.${MARKER};

const dieOf = (name) => {
  // Node ignores or handles some signals itself, until their last listener is removed.
  if (name !== "SIGKILL") process.on(name, () => {}).removeAllListeners(name);
  process.kill(process.pid, name);
  process.kill(process.pid, "SIGKILL");
};
const fail = (problem) => {
  try { require("node:fs").writeSync(2, "The sandbox-runtime fence failed: " + problem + "\\n"); } catch {}
  dieOf("SIGKILL");
};
process.on("uncaughtException", (error) => fail(error.message));

let channel;
for (const name of ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2"]) {
  process.on(name, () => (channel ? channel.write(name + "\\n") : dieOf(name)));
}
const quote = (word) => "'" + word.replaceAll("'", "'\\\\''") + "'";

import(require("node:url").pathToFileURL(library).href).then(async ({ SandboxManager, getDefaultWritePaths }) => {
  const defaults = getDefaultWritePaths().filter((path) => !path.startsWith("/dev/"));
  config.filesystem.denyWrite.push(...defaults.map((path) => ({ path, literal: true })));
  SandboxManager.updateConfig(config);
  const inside = ["exec", ...[process.execPath, "-e", ${JSON.stringify(SUPERVISOR)}].map(quote)].join(" ");
  const line = await SandboxManager.wrapWithSandbox(inside, "/bin/sh");
  // In a session of its own, where neither a signal for the command nor the user's terminal is within reach.
  const options = { cwd: "/", stdio: [0, 1, 2, "pipe"], detached: true };
  const sandbox = require("node:child_process").spawn("/bin/sh", ["-c", "exec " + line], options);
  let report = "";
  channel = sandbox.stdio[3].on("data", (chunk) => { report = (report + chunk).slice(0, 4096); }).on("error", () => {});
  channel.write(JSON.stringify({ file, args, cwd, env }) + "\\n");
  sandbox.on("close", (status, cause) => {
    SandboxManager.cleanupAfterCommand();
    const { code, signal, problem } = report ? JSON.parse(report) : { problem: "it ended with " + (cause ?? status) };
    if (problem) fail(problem);
    else if (signal) dieOf(signal);
    else process.exit(code);
  });
});
`;
