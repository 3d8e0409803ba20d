import { readFileSync, statSync } from "node:fs";
import { attempt, decodeText } from "@pi-cli-subagent/system";

const SETTINGS_BYTES = 256 * 1024;

/** A line that gives a login a value, also in a comment, with the lines that continue it. */
const LOGIN =
  /^[ \t#;]*[^\s=]*?(?:_auth|authident|token|pass(?:word|wd|phrase)?|secret|key)["']?(?:[ \t]*[=:][ \t]*|[ \t]+)((?:.*\\\r?\n)*.*)$/gim;

/** It names a variable, and so holds nothing itself. */
const VARIABLE = /^["']?\$\{\w+(\?|:?-)?\}["']?$/;

/** The text of a tool's settings without their logins, or nothing of it if it is no text. `undefined` if it has none. */
export const settingsWithoutTokens = (path: string): { readonly content?: string } | undefined => {
  const text = attempt(() => {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= SETTINGS_BYTES ? decodeText(readFileSync(path)) : undefined;
  });
  if (text === undefined) return {};
  const content = text
    .replace(/(:\/\/)[^\s/"']*@/g, "$1")
    .replace(LOGIN, (line, value: string) => (VARIABLE.test(value.trim()) ? line : ""));
  return content === text ? undefined : { content: `${content}\n` };
};
