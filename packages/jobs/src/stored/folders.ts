import { join } from "node:path";
import { Sandbox } from "@pi-cli-subagent/core";
import { productDirs } from "@pi-cli-subagent/sandbox-env/internal";
import * as Effect from "effect/Effect";

export type StateFolders = Readonly<Record<"runs" | "jobs" | "worktrees" | "snapshots" | "dismissals", string>>;

/** Where records and the trees that agents work in are kept. */
export const stateFolders: Effect.Effect<StateFolders, never, Sandbox> = Effect.map(Sandbox, ({ host }) => {
  const at = (name: string): string => join(productDirs(host).state, name);
  return {
    runs: at("runs"),
    jobs: at("jobs"),
    worktrees: at("worktrees"),
    snapshots: at("snapshots"),
    dismissals: at("dismissals"),
  };
});
