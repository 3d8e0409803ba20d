// Loaded before the product through NODE_OPTIONS. It counts the steps that change the disk or start a process, and
// signals its own process at one of them, so that a seed reaches the same moment on a slow machine as on a quick one.
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename } from "node:path";

const { log, victim, strike } = JSON.parse(process.env.SUBAGENT_SABOTAGE);
const { closeSync, openSync, writeSync } = fs;
const note = (text) => {
  const descriptor = openSync(log, "a");
  writeSync(descriptor, `${text}\n`);
  closeSync(descriptor);
};
note(`pid ${process.pid}`);

let steps = 0;
const hit = (where) => {
  note(`struck ${where}`);
  process.kill(process.pid, strike.signal);
};

const watch = (module, name) => {
  const real = module[name];
  module[name] = (...args) => {
    if (++steps !== strike.step) return real(...args);
    const where = `${strike.when} ${name} ${args.flat().filter((arg) => typeof arg === "string")}`.slice(0, 300);
    // A kill can also fall between a file's creation and its first byte.
    if (
      strike.when === "inside" &&
      name.startsWith("writeFile") &&
      typeof args[0] === "string" &&
      strike.signal === "SIGKILL"
    ) {
      closeSync(openSync(args[0], args[2]?.flag ?? "w", args[2]?.mode));
      hit(where);
    } else if (strike.when === "before") hit(where);
    else setTimeout(hit, strike.afterMs, where).unref();
    return real(...args);
  };
};

if (strike && (basename(process.argv[1] ?? "").startsWith("worker") ? "worker" : "host") === victim) {
  for (const name of ["mkdirSync", "writeFileSync", "renameSync", "rmSync", "rmdirSync"]) watch(fs, name);
  for (const name of ["mkdir", "writeFile", "rename", "rm", "rmdir"]) {
    for (const module of [fs, fs.promises]) watch(module, name);
  }
  watch(childProcess, "spawn");
  syncBuiltinESMExports();
}
