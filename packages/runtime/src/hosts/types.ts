export type HostName = "claude" | "codex" | "cursor" | "vscode";

export interface SetupOptions {
  readonly host: HostName;
  /** Also installs the hook that has a change reviewed when the host's agent stops. */
  readonly stopHook?: boolean | undefined;
  /** Takes out the server and the stop hook. With `stopHook`, takes out the hook alone. */
  readonly remove?: boolean | undefined;
  /** Gives the same result, and changes nothing. */
  readonly dryRun?: boolean | undefined;
  /** The path of the `subagent` command that the host is to start. Default: the one on `PATH`. */
  readonly program?: string | undefined;
}

export interface SetupChange {
  readonly part: "server" | "stop-hook";
  readonly action: "add" | "update" | "remove" | "none";
  readonly file: string;
  /** The settings of that part that are new or different. Nothing else is shown, since it may be a secret. */
  readonly values: Readonly<Record<string, unknown>>;
}

export interface SetupResult {
  readonly version: 1;
  readonly host: HostName;
  readonly dryRun: boolean;
  readonly changes: ReadonlyArray<SetupChange>;
  /** What keeps it from working as the user would expect. */
  readonly warnings: ReadonlyArray<string>;
  /** What the user does next. */
  readonly next: ReadonlyArray<string>;
}

export interface HostStatus {
  readonly host: HostName;
  /** Whether our server is among the user's own in `file`. */
  readonly server: boolean;
  readonly stopHook: boolean;
  /** `null` where the host's files cannot be read. */
  readonly file: string | null;
  /** Each is a cause and its fix. */
  readonly problems: ReadonlyArray<string>;
}
