import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { futureRealPath, isWithin, kindOf, linkedFiles, pathAndParents, realPaths } from "@pi-cli-subagent/system";
import { configsWithTokens, userGitConfigs } from "../../policy/git-tokens.ts";
import { productDirs } from "../../product-dirs.ts";
import type { FenceRequest } from "../fence.ts";
import { homeRules } from "./home.ts";
import type { Rule } from "./mounts.ts";
import { socketRules } from "./sockets.ts";

type RuleOf<Type extends Rule["type"]> = Rule & { readonly type: Type };

/** Translates a policy and one process's exceptions. A missing path gets no rule: bwrap would create it. */
export const rulesOf = (request: FenceRequest): ReadonlyArray<Rule> => {
  const { kind, host, policy, paths, layers, folders, command, access } = request;
  const real = (typed: ReadonlyArray<string> = []): ReadonlyArray<string> =>
    typed.flatMap((path) => paths.realPath(resolve(policy.cwd, path)) ?? []);
  const hide = (path: string): ReadonlyArray<RuleOf<"hide">> => {
    const kind = kindOf(paths.onDisk(path));
    return kind ? [{ type: "hide", path, kind }] : [];
  };
  const mask = ({ path, content = "" }: { path: string; content?: string | undefined }): ReadonlyArray<Rule> =>
    real([path]).flatMap((path) => hide(path).map((rule) => ({ ...rule, type: "mask", content })));

  const writable = real(access.writable);
  const readOnly = real(access.readOnly);
  const revealed = real(access.reveal).flatMap((path) => [path, ...linkedFiles(path)]);
  const hidden = policy.hidden.flatMap((secret) => (secret.content ? mask(secret) : hide(secret.path)));
  const masks = (access.masks ?? []).flatMap(mask);
  const wantedBinds = (access.binds ?? []).flatMap(({ source, target, writable = false }) => {
    const path = real([target])[0] ?? futureRealPath(resolve(policy.cwd, target));
    return realPaths([resolve(policy.cwd, source)]).map(
      (source): RuleOf<"bind"> => ({ type: "bind", source, path, writable }),
    );
  });
  const scratch = [folders.tmpDir, folders.privateDir, ...writable.filter((path) => !isWithin(path, policy.root))];
  const secrets = hidden.filter(({ path }) => !revealed.includes(path));
  const gitDirs = policy.readOnly.filter((path) => existsSync(paths.onDisk(join(path, "HEAD"))));
  const gitConfigs = [...userGitConfigs(host), ...gitDirs.map((path) => paths.onDisk(join(path, "config")))];

  const { hiddenHome: home } = policy;
  const ours = real(Object.values(productDirs(host)));
  const isShown = (path: string): boolean =>
    !home || !isWithin(home.path, path) || writable.some((folder) => isWithin(folder, path));
  const replacements = masks.flatMap((rule) => (home && rule.type === "mask" && rule.content ? rule.path : []));

  const rules: ReadonlyArray<Rule> = [
    ...homeRules(request),
    // Other runs' worktrees, and what later runs will trust.
    ...ours.flatMap((path): Rule[] =>
      isShown(path) ? [{ type: "protect", path }] : [{ type: "empty", path, sealed: true }],
    ),
    ...each("protect", real(policy.readOnly)),
    ...each("open", policy.writable),
    ...layers.mounted.map((layer): Rule => ({ type: "layer", path: layer.path, layer })),
    ...(paths.link ? linkRules(paths.link) : []),
    ...configsWithTokens(host.home, gitConfigs).flatMap(mask),
    ...hidden,
    ...each("open", [folders.tmpDir, folders.privateDir]),
    ...each("protect", kind === "shared" ? [] : [folders.privateDir]),
    ...each("open", writable),
    ...each("protect", readOnly),
    ...each("reveal", [...revealed, ...replacements]),
    ...masks,
    ...bindRules(wantedBinds, [...scratch, ...masks.map(({ path }) => path)], secrets, paths),
  ];
  if (kind === "shared") return rules;
  const guarded = [...readOnly, ...[...secrets, ...masks].map(({ path }) => path)];
  return [...socketRules(host, command, rules), ...preventRenames(writable, guarded, rules), ...rules];
};

const each = (type: "protect" | "open" | "reveal", paths: ReadonlyArray<string>): ReadonlyArray<Rule> =>
  paths.map((path) => ({ type, path }));

/** A link cannot be mounted, so it is made in a folder that is shown empty but for what other rules name. */
const linkRules = ({ path, target }: { readonly path: string; readonly target: string }): ReadonlyArray<Rule> => [
  { type: "empty", path: dirname(path), sealed: true },
  { type: "link", path, target },
];

/** A target that is missing is made only in `scratch` folders. A secret inside a source is hidden at the target too. */
const bindRules = (
  binds: ReadonlyArray<RuleOf<"bind">>,
  scratch: ReadonlyArray<string>,
  secrets: ReadonlyArray<Rule>,
  paths: FenceRequest["paths"],
): ReadonlyArray<Rule> =>
  binds.flatMap((bind) => {
    const outer = binds.findLast((other) => other.path !== bind.path && isWithin(other.path, bind.path));
    const onDisk = outer ? join(outer.source, relative(outer.path, bind.path)) : paths.onDisk(bind.path);
    if (!existsSync(onDisk) && !scratch.some((folder) => isWithin(folder, onDisk))) return [];
    const inside = secrets.filter(({ path }) => path !== bind.source && isWithin(bind.source, path));
    return [bind, ...inside.map((rule) => ({ ...rule, path: join(bind.path, relative(bind.source, rule.path)) }))];
  });

/** A mount point cannot be renamed. Without these, moving a guarded path's folder aside would free its name. */
const preventRenames = (
  writable: ReadonlyArray<string>,
  guarded: ReadonlyArray<string>,
  rules: ReadonlyArray<Rule>,
): ReadonlyArray<Rule> => {
  const winners = new Map(rules.map((rule) => [rule.path, rule]));
  return guarded.flatMap((path) => {
    const above = pathAndParents(dirname(path));
    const at = above.findIndex((folder) => winners.has(folder));
    const owner = winners.get(above[at] ?? "");
    if (owner?.type !== "open" || !writable.includes(owner.path)) return [];
    return above.slice(0, at).map((folder): Rule => ({ type: "bind", path: folder, source: folder, writable: true }));
  });
};
