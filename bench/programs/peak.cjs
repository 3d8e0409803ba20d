// Preloaded. `maxRSS` would not do: a process inherits it from its parent.
const { readFileSync, writeSync } = require("node:fs");

process.on("exit", () => writeSync(2, `\n${/^VmHWM:.*/m.exec(readFileSync("/proc/self/status", "utf8"))}\n`));
