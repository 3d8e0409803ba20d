import { realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { newId, type RunHost } from "@pi-cli-subagent/core";
import type { TomlTable } from "./toml.ts";

/** How far below the root Codex looks, before each command, for files that match a hidden glob. */
const GLOB_DEPTH = 8;

type Rule = readonly [path: string, access: "read" | "write" | "deny"];

/** The policy as a permission profile. `-s` must never go with it: that cancels the denials. */
export const permissions = (host: RunHost, codexHome: string): TomlTable => {
  const { policy } = host;
  // Tables merge, so a profile of the user's with the same name could add to ours.
  const name = `subagent-${newId()}`;
  const filesystem = {
    glob_scan_max_depth: GLOB_DEPTH,
    // A key alone is a glob if it holds `*`, `?` or `[`. A key with a table under it is always a path.
    ...Object.fromEntries(rulesOf(host, codexHome).map(([path, access]) => [path, { ".": access }])),
    ...Object.fromEntries(policy.hiddenGlobs.map((glob) => [join(escapeGlob(policy.root), glob), "deny"])),
  };
  return { default_permissions: name, permissions: { [name]: { extends: ":read-only", filesystem } } };
};

const rulesOf = ({ policy, login, privateDir, tmpDir }: RunHost, codexHome: string): ReadonlyArray<Rule> => {
  const rule =
    (access: Rule[1]) =>
    (path: string): Rule => [path, access];
  // Codex starts its sandbox by running itself again inside it, and its installer puts it under its home.
  const program = existing([join(codexHome, "packages"), join(codexHome, "bin")]);
  const wanted = new Map([
    ...[...program, policy.root, ...policy.gitDirs, ...policy.readOnly, ...policy.addDirs].map(rule("read")),
    ...(policy.mode === "write" ? [...policy.writable, tmpDir] : []).map(rule("write")),
    ...[...policy.hidden.map(({ path }) => path), ...existing([...(login.files ?? []), privateDir])].map(rule("deny")),
  ]);
  // The nearest rule above a path decides. One that repeats it is left out: Codex cannot mount a denial in a denial.
  const rules: Rule[] = [];
  for (const [path, access] of [...wanted].sort(([a], [b]) => a.length - b.length)) {
    const inherited = rules.findLast(([above]) => path.startsWith(above + sep))?.[1] ?? "read";
    if (access !== inherited) rules.push([path, access]);
  }
  return rules;
};

/** Codex cannot deny a link, only what it leads to. */
const existing = (paths: ReadonlyArray<string>): ReadonlyArray<string> =>
  paths.flatMap((path) => {
    try {
      return [realpathSync.native(path)];
    } catch {
      return [];
    }
  });

const escapeGlob = (path: string): string => path.replace(/[*?[\]{}\\]/g, "[$&]");
