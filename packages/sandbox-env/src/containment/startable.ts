import { constants, statSync } from "node:fs";
import { attempt, kindOf, mayAccess, realPath } from "@pi-cli-subagent/system";
import { readStart } from "../read.ts";

const isExecutable = (path: string): boolean =>
  mayAccess(path, constants.X_OK) && attempt(() => statSync(path).isFile()) === true;

/** The absolute path after `#!`. An executable need not be readable. */
const interpreterOf = (file: string): string | undefined => {
  const head = attempt(() => readStart(realPath(file) ?? file, 256).bytes.toString());
  return /^#![ \t]*(\/[^ \t\n\0]*)/.exec(head ?? "")?.[1];
};

/** Why a program cannot start, if that can be seen beforehand. Behind wrappers it would only exit with 126 or 127. */
export const whyUnstartable = (file: string, cwd: string, platform: NodeJS.Platform): string | undefined => {
  if (kindOf(cwd) !== "directory") return `there is no folder ${cwd}`;
  if (!isExecutable(file)) return "it is not an executable file";
  const interpreter = platform === "win32" ? undefined : interpreterOf(file);
  return interpreter === undefined || isExecutable(interpreter)
    ? undefined
    : `its interpreter ${JSON.stringify(interpreter)} is missing`;
};
