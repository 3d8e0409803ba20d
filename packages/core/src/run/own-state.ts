import { existsSync, mkdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { attempt, futureRealPath, isWithin } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Launch } from "../adapter/adapter.ts";
import type { Agent } from "../adapter/agent.ts";
import type { HiddenPath, Policy } from "../model/sandbox.ts";

/** The policy for one agent, whose CLI needs its own conversations, and whatever else is kept with its login. */
export const withOwnState = (policy: Policy, { adapter, login, executable }: Agent): Policy => {
  const own = [...(login.files ?? []), ...(login.stateDirs ?? []), executable].map(futureRealPath);
  // An agent need not declare a login that it only reads, so one in `~/.NAME` or `~/.config/NAME` is taken for its own.
  const folders = [adapter.name, basename(adapter.command[0])].flatMap((name) => [name, `.${name}`]);
  const isOwn = ({ path, kind }: HiddenPath): boolean =>
    own.some((one) => isWithin(one, path) || isWithin(path, one)) ||
    (kind === "file" && folders.includes(basename(dirname(path))));
  return {
    ...policy,
    hidden: policy.hidden.flatMap((secret) => (secret.forOwner && isOwn(secret) ? secret.forOwner : secret)),
  };
};

/** A CLI with a sandbox of its own makes its folder on its first run. In a hidden home, that would be lost to `resume`. */
export const makeStateFolder = ({ hiddenHome }: Policy, { adapter, login }: Agent): Effect.Effect<void> =>
  Effect.sync(() => {
    const [folder] = hiddenHome && adapter.probeSandbox ? (login.stateDirs ?? []) : [];
    if (folder && !existsSync(folder)) attempt(() => mkdirSync(folder, { mode: 0o700 }));
  });

/**
 * A login helper may read any tool's login, so a CLI whose own sandbox denies those to its commands can see them.
 * That also saves a mount for each.
 */
export const openToHelpers = (
  { hidden, hiddenHome }: Policy,
  { adapter }: Agent,
  { enforces }: Launch,
): ReadonlyArray<string> =>
  adapter.probeSandbox && enforces.secretFiles === "agent-sandbox" && !hiddenHome
    ? hidden.flatMap(({ path, kind, forOwner }) => (forOwner && kind === "file" ? path : []))
    : [];
