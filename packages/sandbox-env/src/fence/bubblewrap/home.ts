import { readlinkSync } from "node:fs";
import { resolve } from "node:path";
import { attempt } from "@pi-cli-subagent/system";
import { linksOnTheWay } from "../../policy/hidden-home.ts";
import type { FenceRequest } from "../fence.ts";
import type { Rule } from "./mounts.ts";

/** Empties a hidden home folder, but for what the policy shows and the links that lead to what the command is given. */
export const homeRules = ({ kind, policy, access }: FenceRequest): ReadonlyArray<Rule> => {
  const { hiddenHome: home } = policy;
  if (home === undefined) return [];
  const { reveal = [], writable = [], readOnly = [], masks = [] } = access;
  const given = [...reveal, ...writable, ...readOnly, ...masks.map(({ path }) => path)]
    .map((path) => resolve(policy.cwd, path))
    .flatMap((path) => linksOnTheWay(home.path, path));
  const links = [...new Set([...home.links, ...given])].flatMap((path): Rule[] => {
    const target = attempt(() => readlinkSync(path));
    return target === undefined ? [] : [{ type: "link", path, target }];
  });
  return [
    // A CLI with a sandbox of its own puts locks beside its login. They are thrown away.
    { type: "empty", path: home.path, sealed: kind !== "shared", writable: kind === "shared" },
    ...home.shown.map((path): Rule => ({ type: "protect", path })),
    ...links,
  ];
};
