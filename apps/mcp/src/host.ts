import type { Subagent } from "@pi-cli-subagent/runtime";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";

/** What the server's process gives its handlers. */
export interface Host {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Where the server was started. */
  readonly cwd: string;
  /** Holds the runs that are not in the background. */
  readonly scope: Scope.Scope;
  /** Aborts when the server is about to end. */
  readonly closing: AbortSignal;
  /** The server does not end before this has. */
  readonly run: <A>(effect: Effect.Effect<A, never, Subagent>) => Promise<A>;
  /** To standard error, which clients keep as the server's log. */
  readonly log: (message: string) => void;
}
