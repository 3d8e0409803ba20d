import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Variables } from "@pi-cli-subagent/core";
import { isWithin, linkedFiles, newId, realPaths, textOf } from "@pi-cli-subagent/system";
import { borrowedObjects } from "../../layers/history.ts";
import { configsWithTokens, userGitConfigs, withoutTokens } from "../../policy/git-tokens.ts";
import { untrackedParts } from "../../policy/tracked.ts";
import { productDirs } from "../../product-dirs.ts";
import type { FenceRequest } from "../fence.ts";

/** Everything can be read and nothing written, but for these. For reading the deepest wins, and for writing a denial. */
export type FileRules = Readonly<Record<"denyRead" | "allowRead" | "allowWrite" | "denyWrite", ReadonlyArray<string>>>;

/** Translates a policy and one process's exceptions. What another fence would mask is denied. */
export const rulesOf = (
  { host, policy, folders, access }: FenceRequest,
  ownFiles: ReadonlyArray<string>,
): FileRules => {
  const real = (typed: ReadonlyArray<string> = []): ReadonlyArray<string> =>
    realPaths(typed.map((path) => resolve(policy.cwd, path)));
  const allowWrite = real([...policy.writable, folders.tmpDir, ...(access.writable ?? [])]);
  const revealed = real(access.reveal).flatMap((path) => [path, ...linkedFiles(path)]);
  const readOnly = real(access.readOnly);
  const opened = [...allowWrite, ...revealed, ...real([folders.privateDir])];

  const gitConfigs = policy.readOnly.filter((path) => existsSync(join(path, "HEAD"))).map((dir) => join(dir, "config"));
  const withTokens = configsWithTokens(host.home, [...userGitConfigs(host), ...gitConfigs]);
  const hidden = real([...policy.hidden, ...withTokens].map(({ path }) => path));
  const masks = real(access.masks?.map(({ path }) => path));
  const denyRead = [...hidden.filter((path) => !opened.includes(path)), ...masks];
  const guarded = real([...Object.values(productDirs(host)), ...policy.readOnly, folders.privateDir]);
  const isIn = (outer: ReadonlyArray<string>) => (path: string) => outer.some((folder) => isWithin(folder, path));
  // These may lie in a masked tree, as the history of a worktree does.
  const needed = real([policy.root, ...policy.gitDirs, ...borrowedObjects(policy), ...ownFiles]);
  const readable = [...opened, ...needed.filter((path) => !isIn(hidden)(path))].filter(isIn(denyRead));
  // On Linux, a folder that is opened for reading would cover a writable one inside it, so its other parts are opened.
  const parts = readable.flatMap((path) => (allowWrite.includes(path) ? path : untrackedParts(path, allowWrite)));
  return {
    denyRead,
    allowRead: parts.filter((path) => !denyRead.includes(path)),
    allowWrite,
    // Outside what is writable a denial adds nothing, and would close a writable folder inside it.
    denyWrite: [...guarded.filter((path) => !allowWrite.includes(path)), ...readOnly, ...denyRead].filter(
      isIn(allowWrite),
    ),
  };
};

/** Git stops at a configuration that it may not read. So where the user's holds a token, git gets a copy without it. */
export const gitVariables = ({ host, folders }: FenceRequest): Variables => {
  const configs = userGitConfigs(host);
  if (configsWithTokens(host.home, configs).length === 0) return {};
  const path = join(folders.privateDir, `.gitconfig-${newId()}`);
  const text = configs.toReversed().map((config) => withoutTokens(textOf(config) ?? ""));
  // An included file may be the one that is denied.
  writeFileSync(path, `${text.join("\n").replace(/^[ \t]*path[ \t]*=.*$/gim, "")}\n`, { mode: 0o400 });
  return { GIT_CONFIG_GLOBAL: path };
};
