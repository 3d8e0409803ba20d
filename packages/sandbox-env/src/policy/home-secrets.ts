// The secrets in the home folder that no list of places could name, found by their kind.

import { join } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { entriesOf, kindOf, pathVariable, realPaths, textOf } from "@pi-cli-subagent/system";

const HISTORY = /^\.(.*[-_.]history|[rz]?history|histfile|viminfo)$|^history$|_history$/i;
const SHELL_FRAGMENT =
  /^\.(bashrc|bash_profile|zshrc|zshenv|zprofile|profile)[-_.]|^\.(secrets?|exports|extra|localrc)(\.\w+)?$/;
const LOGIN =
  /^\.?(auth|oauth(_creds)?|credentials?|secrets?|(access[-_])?tokens?|api[-_]?keys?|mcp([-_](config|settings))?)(\.(json|ya?ml|toml|ini|txt))?$/i;

const START_UP = [".bashrc", ".bash_profile", ".profile", ".zshenv", ".zprofile", ".zshrc"];
const SOURCED = /(?:^|[;&|]|then)[ \t]*(?:source|\.)[ \t]+["']?(?:~|\$HOME|\$\{HOME\})"?\/([^\s"';&|]+)/gm;
const SETS_SECRET = /^[ \t]*(export[ \t]+)?[A-Z\d_]*(KEY|TOKEN|SECRET|PASSWORD)[A-Z\d_]*=["']?[^\s"'$]/m;

/** Histories, the pieces of a shell's start-up, and whatever else those load that sets a secret variable. */
export const shellFiles = ({ home }: Host): ReadonlyArray<string> => {
  const named = entriesOf(home)
    .filter(({ name }) => name.startsWith(".") && (HISTORY.test(name) || SHELL_FRAGMENT.test(name)))
    .map(({ name }) => join(home, name));
  // A version manager is loaded in the same way, and must stay readable.
  const sourced = [
    ...START_UP.map((name) => join(home, name)),
    ...named.filter((path) => !/hist|viminfo/i.test(path.slice(home.length))),
  ]
    .flatMap((path) => [...(textOf(path) ?? "").matchAll(SOURCED)])
    .map(([, path = ""]) => join(home, path))
    .filter((path) => SETS_SECRET.test(textOf(path) ?? ""));
  return [...named, ...sourced];
};

const XDG_FOLDERS = [
  ["XDG_CONFIG_HOME", ".config"],
  ["XDG_DATA_HOME", ".local/share"],
  ["XDG_STATE_HOME", ".local/state"],
] as const;

/** The files at the top of each tool's own folder that are named as logins and histories are. */
export const toolLogins = (host: Host): ReadonlyArray<string> => {
  const inside = (folder: string): ReadonlyArray<string> =>
    entriesOf(folder).flatMap((entry) =>
      entry.isFile() || (folder === host.home && entry.name[0] !== ".") ? [] : join(folder, entry.name),
    );
  const parents = XDG_FOLDERS.map(([variable, usual]) => pathVariable(host, variable) ?? join(host.home, usual));
  const found = [host.home, ...parents]
    .flatMap(inside)
    .flatMap((folder) =>
      entriesOf(folder).flatMap(({ name }) => (LOGIN.test(name) || HISTORY.test(name) ? join(folder, name) : [])),
    );
  return realPaths(found).filter((path) => kindOf(path) === "file");
};
