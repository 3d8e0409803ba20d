import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { PlanHost } from "@pi-cli-subagent/plugin-host";

const quote = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * OpenCode hands its own variables to commands, which would then meet its private folders and an offline npm. This
 * shell gives each of `names` the value that commands should have. OpenCode tells the kind of shell by the file's name.
 */
export const writeShell = async ({ tmpDir, commandEnv }: PlanHost, names: ReadonlyArray<string>): Promise<string> => {
  const lines = names
    .filter((name) => /^[A-Za-z_]\w*$/.test(name))
    .map((name) => (commandEnv[name] === undefined ? `unset ${name}` : `export ${name}=${quote(commandEnv[name])}`));
  const path = join(tmpDir, "bash");
  await writeFile(path, ["#!/bin/sh", ...lines, 'exec bash "$@"', ""].join("\n"), { mode: 0o700 });
  return path;
};
