import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { HostSession } from "@pi-cli-subagent/runtime/apps";
import type * as Scope from "effect/Scope";
import type { Follower } from "./follow.ts";
import type { Ledger } from "./ledger.ts";

/** One session of Pi. Pi throws if `pi` or `ctx` is used after `scope` has closed. */
export interface Host {
  readonly pi: ExtensionAPI;
  readonly ctx: ExtensionContext;
  readonly scope: Scope.Scope;
  readonly session: HostSession;
  readonly ledger: Ledger;
  readonly follower: Follower;
}
