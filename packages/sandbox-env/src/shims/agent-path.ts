import { closeSync, openSync, readSync } from "node:fs";
import { basename, delimiter, dirname } from "node:path";
import type { Policy, Variables } from "@pi-cli-subagent/core";
import { attempt, findExecutable, isWithin, searchPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Tools } from "../enclosure/stack.ts";
import type { FenceKind } from "../fence/fence.ts";
import { isShimFolder } from "./recognise.ts";

/** Most CLIs are scripts, and they start these outside their sandbox. */
export const STARTED_BY_AGENTS = ["node", "bwrap", "socat", "git", "rg"];

export interface AgentPath {
  /** The `PATH` of the agent's CLI. */
  readonly entries: ReadonlyArray<string>;
  /** What the allowlist gains for the CLI, and what undoes that for its commands. */
  readonly env: Variables;
  readonly commandOnlyEnv: Variables;
}

/**
 * A shim obeys files in the tree, such as mise.toml, which the agent or a reviewed commit may have written. So the CLI,
 * which has the login, finds the real programs first. With a sandbox of its own it finds no shims, and its commands do.
 */
export const planAgentPath = Effect.fnUntraced(function* (
  { host, which }: Tools,
  { root, layers }: Policy,
  kind: FenceKind,
  [executable]: ReadonlyArray<string>,
): Effect.fn.Return<AgentPath> {
  const usual = searchPath(host);
  if (executable === undefined || host.platform === "win32") return { entries: usual, env: {}, commandOnlyEnv: {} };
  const isShared = kind === "shared";
  const names = new Set([...interpretersOf(executable), ...(isShared ? STARTED_BY_AGENTS : [])]);
  const found = yield* Effect.forEach(names, (name) =>
    Effect.map(which(name), (real) => (real && real !== findExecutable(host, name) ? [dirname(real)] : [])),
  );
  const kept = isShared ? usual.filter((folder) => !isShimFolder(folder)) : usual;
  const entries = [...new Set(found.flat()), ...kept];
  const isSame = entries.join() === usual.join();
  const path = (folders: ReadonlyArray<string>): Variables => (isSame ? {} : { PATH: folders.join(delimiter) });

  // The user's own launcher may call mise by name.
  const trees = [...new Set([root, layers?.origin ?? root])].filter((tree) => !isWithin(tree, host.home));
  const usesMise = isShared && trees.length > 0 && (basename(executable) === "mise" || findExecutable(host, "mise"));
  const ignoring = (paths: ReadonlyArray<string>): Variables =>
    usesMise ? { MISE_IGNORED_CONFIG_PATHS: paths.join(delimiter) } : {};
  return {
    entries,
    env: { ...path(entries), ...ignoring(trees) },
    commandOnlyEnv: isShared ? { ...path(usual), ...ignoring(["/dev/null"]) } : {},
  };
});

/** What a script looks for on `PATH` in order to start. A launcher in shell, as pnpm writes them, looks for Node. */
const interpretersOf = (file: string): ReadonlyArray<string> => {
  const start = Buffer.alloc(256);
  attempt(() => {
    const descriptor = openSync(file, "r");
    attempt(() => readSync(descriptor, start));
    closeSync(descriptor);
  });
  const [, named] = /^#!\s*\S*\/env\s+(?:-\S+\s+|\w+=\S*\s+)*([\w.-]+)/.exec(start.toString()) ?? [];
  return [...(named ? [named] : []), ...(/^#!.*\b(ba|z|da)?sh\b/.test(start.toString()) ? ["node"] : [])];
};
