import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { HostSession } from "@pi-cli-subagent/runtime/apps";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Dispatch, Ledger } from "./ledger.ts";

/** Watches the runs that nothing waits for, shows them in the status line, and brings in their answers. */
export interface Follower {
  readonly follow: (call: Dispatch) => Effect.Effect<void>;
  /** Follows the runs that an earlier Pi left undelivered. Returns once the answers that were ready have been sent. */
  readonly catchUp: Effect.Effect<void>;
}

/** One session of Pi. Pi throws if `pi` or `ctx` is used after `scope` has closed. */
export interface Host {
  readonly pi: ExtensionAPI;
  readonly ctx: ExtensionContext;
  readonly scope: Scope.Scope;
  readonly session: HostSession;
  readonly ledger: Ledger;
  readonly follower: Follower;
}
