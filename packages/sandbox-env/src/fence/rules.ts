import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { Access, Command } from "@pi-cli-subagent/core";
import { futureRealPath, isWithin, kindOf, lineage, linkedFiles, realPath } from "../paths.ts";
import { productDirs } from "../product-dirs.ts";
import type { Fence } from "./index.ts";
import type { Rule } from "./mounts.ts";
import { socketRules } from "./sockets.ts";

/** Translates a policy and one process's exceptions. A missing path gets no rule: bwrap would create it. */
export const rulesOf = (
  { kind, host, policy, folders }: Fence,
  command: Command,
  access: Access,
): ReadonlyArray<Rule> => {
  const absolute = (path: string): string => resolve(policy.cwd, path);
  const real = (paths: ReadonlyArray<string> = []): ReadonlyArray<string> =>
    paths.flatMap((path) => realPath(absolute(path)) ?? []);
  const each = (type: "protect" | "open" | "reveal", paths: ReadonlyArray<string>): ReadonlyArray<Rule> =>
    paths.map((path) => ({ type, path }));

  const writable = real(access.writable);
  const readOnly = real(access.readOnly);
  const revealed = real(access.reveal).flatMap((path) => [path, ...linkedFiles(path)]);
  const hidden = policy.hidden.flatMap(({ path }) => hide(path));
  const own = [folders.tmpDir, folders.privateDir];
  const masks = (access.masks ?? []).flatMap(({ path, content = "" }) =>
    real([path])
      .flatMap(hide)
      .map((rule): Rule => ({ ...rule, type: "mask", content })),
  );
  const binds = bindRules(
    (access.binds ?? []).flatMap(({ source, target, writable = false }) =>
      real([source]).map((source) => ({
        type: "bind" as const,
        source,
        path: futureRealPath(absolute(target)),
        writable,
      })),
    ),
    [...own, ...writable.filter((path) => !isWithin(path, policy.root)), ...masks.map(({ path }) => path)],
    hidden.filter(({ path }) => !revealed.includes(path)),
  );

  const rules: ReadonlyArray<Rule> = [
    // Other runs' worktrees, and what later runs will trust.
    ...each("protect", real(Object.values(productDirs(host)))),
    ...each("protect", real(policy.readOnly)),
    ...each("open", policy.writable),
    ...hide(folders.base),
    ...hidden,
    ...each(
      "reveal",
      [policy.root, ...policy.addDirs].filter((path) => isWithin(folders.base, path)),
    ),
    ...each("open", [...own, ...writable]),
    ...each(
      "protect",
      kind === "shared"
        ? readOnly
        : [folders.privateDir, ...readOnly].filter((path) => !writable.includes(path) || readOnly.includes(path)),
    ),
    ...each("reveal", revealed),
    ...masks,
    ...binds,
  ];
  if (kind === "shared") return rules;
  const guarded = [...readOnly, ...[...hidden, ...masks].map(({ path }) => path)];
  return [...socketRules(host, command, rules), ...pins(writable, guarded, rules), ...rules];
};

const hide = (path: string): ReadonlyArray<Rule & { readonly type: "hide" }> => {
  const kind = kindOf(path);
  return kind ? [{ type: "hide", path, kind }] : [];
};

type BindRule = Rule & { readonly type: "bind" };

/** A target that is missing is made only in `scratch` folders. A secret inside a source is hidden at the target too. */
const bindRules = (
  binds: ReadonlyArray<BindRule>,
  scratch: ReadonlyArray<string>,
  secrets: ReadonlyArray<Rule>,
): ReadonlyArray<Rule> =>
  binds.flatMap((bind) => {
    const outer = binds.findLast((other) => other.path !== bind.path && isWithin(other.path, bind.path));
    const onDisk = outer ? join(outer.source, relative(outer.path, bind.path)) : bind.path;
    if (!existsSync(onDisk) && !scratch.some((folder) => isWithin(folder, onDisk))) return [];
    const inside = secrets.filter(({ path }) => path !== bind.source && isWithin(bind.source, path));
    return [bind, ...inside.map((rule) => ({ ...rule, path: join(bind.path, relative(bind.source, rule.path)) }))];
  });

/** A mount point cannot be renamed. Without these, moving a guarded path's folder aside would free its name. */
const pins = (
  writable: ReadonlyArray<string>,
  guarded: ReadonlyArray<string>,
  rules: ReadonlyArray<Rule>,
): ReadonlyArray<Rule> =>
  guarded.flatMap((path) => {
    const above = lineage(dirname(path));
    const at = above.findIndex((folder) => rules.some((rule) => rule.path === folder));
    const owner = rules.findLast((rule) => rule.path === above[at]);
    if (owner?.type !== "open" || !writable.includes(owner.path)) return [];
    return above.slice(0, at).map((folder): Rule => ({ type: "bind", path: folder, source: folder, writable: true }));
  });
