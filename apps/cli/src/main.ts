#!/usr/bin/env node
// Answers --version and --help before Effect is loaded, in syntax that an old Node can still parse.
import manifest from "../../../package.json" with { type: "json" };

const start = async (args: ReadonlyArray<string>): Promise<void> => {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major * 100 + minor < 2019) {
    process.stderr.write(`subagent needs Node 20.19 or later, and this is Node ${process.versions.node}.\n`);
    process.exitCode = 1;
    return;
  }
  const only = args.length === 1 ? args[0] : undefined;
  if (only === "--version" || only === "-V" || only === "-v") return print(`${manifest.version}\n`);
  if (only === "--help" || only === "-h")
    return print((await import("./help.ts")).help(undefined, process.stdout.columns || undefined));
  (await import("./program.ts")).main(args);
};

const print = (text: string): void => {
  const report = ({ code, message }: NodeJS.ErrnoException): void => {
    if (code === "EPIPE") return;
    process.stderr.write(`subagent: The output is incomplete: ${message}\n`);
    process.exitCode = 1;
  };
  process.stdout.on("error", report).write(text);
};

void start(process.argv.slice(2));
