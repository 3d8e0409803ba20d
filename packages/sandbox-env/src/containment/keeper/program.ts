import { GIVE_UP_MS } from "../reports.ts";

/**
 * The keeper is a small Node process between the host and the agent, which outlives a killed host for just long enough
 * to end the tree. It is source text for `node -e`, so that no bundler can move or rewrite it.
 *
 * Its lifeline brings one line of JSON, then names of signals for the agent. It ends the tree when the agent exits or
 * the lifeline closes. `strategy` defines `track(spec)`, which is called before the agent starts and returns:
 * - `signal(group, name)`, which asks the agent to stop;
 * - `kill(groups)`, which kills what it finds and says whether it found anything. It is called until it finds nothing.
 */
export const keeperProgram = (strategy: string): string => `
// Neither "node" nor "subagent", so that killing the host by name spares it.
process.title = "run-keeper";
const fs = require("node:fs");
const { execFileSync, spawn } = require("node:child_process");
const linesOf = (input) => require("node:readline").createInterface({ input });
const attempt = (action, otherwise) => { try { return action(); } catch { return otherwise; } };
const report = (line) => attempt(() => fs.writeSync(2, line + "\\n"));
const send = (id, name) => attempt(() => process.kill(id, name), false);
// What runs as another user is not waited for. What has just vanished may have left a child.
const isKillable = (pid) => { try { return process.kill(pid, 0); } catch (error) { return error.code !== "EPERM"; } };
const pause = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const numbers = (text) => (text.match(/\\d+/g) ?? []).map(Number);
const processIds = () => fs.readdirSync("/proc").filter((name) => /^\\d+$/.test(name)).map(Number);
const statOf = (pid) => attempt(() => {
  const text = fs.readFileSync("/proc/" + pid + "/stat", "latin1");
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  const dead = fields[0] === "Z" && fields[17] === "1";
  return [{ pid, parent: Number(fields[1]), group: Number(fields[2]), since: fields[19], dead }];
}, []);
let child, agent, tracker;
${strategy}

const end = () => {
  const deadline = Date.now() + ${GIVE_UP_MS};
  // The ids of these groups are known to be ours only now, so only the first round may use them.
  let groups = [...new Set([child?.pid, agent])].filter(Boolean);
  for (let round = 0; child?.pid && tracker.kill(groups) && Date.now() < deadline; round++) {
    groups = [];
    if (round > 0) pause(round < 200 ? 0.2 : 10);
  }
  report("gone");
  process.exit(0);
};

const start = (spec) => {
  tracker = track(spec);
  const refuse = (error) => { report("unstartable " + (error.code ?? error.message)); end(); };
  try {
    child = spawn(spec.file, spec.args, {
      cwd: spec.cwd,
      env: spec.env,
      stdio: spec.wrapped ? [0, 1, "pipe", "ignore", 4] : [0, 1, 4],
      detached: process.platform !== "win32",
      windowsHide: true,
      windowsVerbatimArguments: spec.verbatim,
    }).on("error", refuse);
  } catch (error) {
    refuse(error);
  }
  if (child.pid === undefined) return;
  const relay = (line) => {
    if (line.startsWith("started ")) [agent] = numbers(line);
    report(line);
  };
  if (spec.wrapped) linesOf(child.stderr).on("line", relay);
  else relay("started " + child.pid);
  child.on("close", (code, signal) => { report("exited " + (code ?? "") + " " + (signal ?? "")); end(); });
};

process.on("uncaughtException", (error) => { report(String(error.message).split("\\n")[0]); end(); });
for (const name of ["SIGHUP", "SIGINT", "SIGTERM"]) process.on(name, end);
linesOf(new (require("node:net").Socket)({ fd: 3, readable: true, writable: false }))
  .on("line", (line) => (!child ? start(JSON.parse(line)) : agent ? tracker.signal(agent, line) : end()))
  .on("error", end)
  .on("close", end);
`;
