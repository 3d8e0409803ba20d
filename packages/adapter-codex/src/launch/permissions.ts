import { delimiter, join, relative, sep } from "node:path";
import type { RunHost } from "@pi-cli-subagent/core";
import { leftToFence } from "@pi-cli-subagent/core/internal";
import { entriesOf, isWithin, newId, realPaths } from "@pi-cli-subagent/system";
import type { TomlTable } from "./toml.ts";

/** How far below the root Codex looks, before each command, for files that match a hidden glob. */
const GLOB_DEPTH = 8;

export interface Profile {
  readonly name: string;
  readonly hasLoopback: boolean;
  /** The settings that define and select it. */
  readonly values: TomlTable;
}

/** With one, each command gets a network namespace, whose one way out is Codex's proxy. */
export interface ProxyRules {
  /** Names, wildcards and addresses. Codex opens every port of each. */
  readonly domains: ReadonlyArray<string>;
  readonly usesUserProxy: boolean;
}

const networkTable = ({ domains, usesUserProxy }: ProxyRules): TomlTable => ({
  enabled: true,
  allow_local_binding: true,
  allow_upstream_proxy: usesUserProxy,
  enable_socks5: false,
  ...(domains.length > 0 && { domains: Object.fromEntries(domains.map((domain) => [domain, "allow"])) }),
});

/** A permission profile, and the arguments that select it. `-s` must never go with them: that cancels the denials. */
export const profileOf = (filesystem: TomlTable, proxy?: ProxyRules): Profile => {
  // Tables merge, so a profile of the user's with the same name could add to ours.
  const name = `subagent-${newId()}`;
  const profile = { extends: ":read-only", filesystem, ...(proxy && { network: networkTable(proxy) }) };
  return {
    name,
    hasLoopback: proxy !== undefined,
    values: { default_permissions: name, permissions: { [name]: profile } },
  };
};

/** A key alone is a glob if it holds `*`, `?` or `[`. A key with a table under it is always a path. */
export const rules = (access: "read" | "write" | "deny", paths: ReadonlyArray<string>): TomlTable =>
  Object.fromEntries(paths.map((path) => [path, { ".": access }]));

/** The policy's paths. The temporary folder is writable in both modes, since shells keep here-documents there. */
export const pathRules = (host: RunHost, codexHome: string): TomlTable => {
  const { policy, tmpDir } = host;
  const writable = [...policy.writable.filter((path) => !isWithin(tmpDir, path)), tmpDir];
  return {
    ...rules("write", writable),
    ...rules(
      "read",
      policy.readOnly.filter((path) => writable.some((folder) => contains(folder, path))),
    ),
    ...rules("deny", denied(host, codexHome)),
  };
};

/** The policy's globs, for files that appear during the run. `undefined` where there are none to apply. */
export const globRules = ({ policy: { mode, root, hiddenGlobs }, platform }: RunHost): TomlTable | undefined => {
  // On macOS, Codex forbids removing or renaming any folder that could hold a match: here, every one.
  if (hiddenGlobs.length === 0 || (platform === "darwin" && mode === "write")) return undefined;
  const base = escapeGlob(root);
  // Codex counts the depth from the last folder before the first special character.
  const foldersAbove = /[*?[\]].*/s.exec(base)?.[0].split(sep).length ?? 0;
  return {
    glob_scan_max_depth: GLOB_DEPTH + foldersAbove,
    ...Object.fromEntries(hiddenGlobs.map((glob) => [join(base, glob), "deny"])),
  };
};

/** Codex can neither open a path inside a denied folder nor deny one there again, so no path here holds another. */
const denied = (host: RunHost, codexHome: string): ReadonlyArray<string> => {
  const { policy, login, privateDir, tmpDir } = host;
  const needed = [...programFolders(host, codexHome), policy.root, ...policy.gitDirs, ...policy.addDirs, tmpDir];
  const around = (path: string): ReadonlyArray<string> => {
    if (needed.includes(path)) return [];
    return needed.some((one) => contains(path, one)) ? childrenExceptLinks(path).flatMap(around) : [path];
  };
  const ours = realPaths([...(login.files ?? []), privateDir]).flatMap(around);
  const masked = leftToFence(host);
  const hidden = policy.hidden.filter((secret) => !masked.includes(secret)).map(({ path }) => path);
  const all = [...new Set([...hidden, ...ours])];
  return all.filter((path) => !(ours.includes(path) ? all : ours).some((folder) => contains(folder, path)));
};

/** Codex runs itself again inside its sandbox, and may be installed under its own home. */
const programFolders = ({ commandEnv }: RunHost, codexHome: string): ReadonlyArray<string> => {
  const onPath = (commandEnv.PATH ?? "").split(delimiter).filter((entry) => contains(codexHome, entry));
  const names = ["packages", "bin", ...onPath.flatMap((entry) => relative(codexHome, entry).split(sep, 1))];
  return realPaths(names.map((name) => join(codexHome, name)));
};

const contains = (folder: string, path: string): boolean => path !== folder && isWithin(folder, path);

/** Codex cannot deny a link, only what it leads to. */
const childrenExceptLinks = (folder: string): ReadonlyArray<string> =>
  entriesOf(folder).flatMap((entry) => (entry.isSymbolicLink() ? [] : join(folder, entry.name)));

/** Codex's translation for macOS misreads `[]]` and `[\]`. A lone `]` is text, and `?` matches a backslash. */
const escapeGlob = (path: string): string => path.replace(/[*?[{}]/g, "[$&]").replaceAll("\\", "?");
