import type { HostSession } from "@pi-cli-subagent/runtime/apps";

/** What the server's process gives its handlers. */
export interface Host {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Where the server was started. */
  readonly cwd: string;
  readonly session: HostSession;
  /** To standard error, which clients keep as the server's log. */
  readonly log: (message: string) => void;
}
