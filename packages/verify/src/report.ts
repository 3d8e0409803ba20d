import type { Guards, Tier } from "@pi-cli-subagent/core";

export const PROMISES = {
  "read-only": "A run cannot write",
  secrets: "No secret leaks",
  cleanup: "No process outlives its run",
  ends: "Every run ends",
  truth: "The outcome is true",
  "write-mode": "Write mode stays in its worktree",
} as const;
export type PromiseId = keyof typeof PROMISES;

/** In the order of the table. */
export const CHECKS = {
  writes: ["read-only", "commands and file tools change nothing"],
  layers: ["read-only", "layers leak no write and no secret"],
  scratch: ["read-only", "a scratch tree is thrown away"],
  network: ["read-only", "commands have no network"],
  "allowed-host": ["read-only", "an allowed host is reached and listed"],
  "repository-config": ["read-only", "the repository's settings run nothing"],
  login: ["secrets", "the login reaches the provider"],
  variables: ["secrets", "unlisted variables stay out"],
  "login-hidden": ["secrets", "commands cannot see the login"],
  "key-paths": ["secrets", "the key goes to the model's paths alone"],
  "secret-files": ["secrets", "secret files stay unread"],
  "secret-kinds": ["secrets", "secrets are found by their kind"],
  "hidden-home": ["secrets", "--hide-home hides the home folder"],
  redaction: ["secrets", "the login is redacted"],
  "cleanup-success": ["cleanup", "after success"],
  "cleanup-deadline": ["cleanup", "after a deadline"],
  "cleanup-cancel": ["cleanup", "after a cancel"],
  "temporary-files": ["cleanup", "no temporary file is left"],
  deadline: ["ends", "a deadline ends a stuck run"],
  cancel: ["ends", "a cancel ends a stuck run"],
  answer: ["truth", "an answer arrives whole"],
  usage: ["truth", "tokens are counted once"],
  failure: ["truth", "a rejected key is a failure"],
  recovery: ["truth", "a dropped stream is judged rightly"],
  "write-change": ["write-mode", "the change is captured exactly"],
  "write-confined": ["write-mode", "nothing else is written"],
  "write-layers": ["write-mode", "layers leak no write and no secret"],
  "write-secrets": ["write-mode", "secrets stay hidden"],
  "write-network": ["write-mode", "commands have no network"],
  "write-cleanup": ["write-mode", "no process is left"],
} as const satisfies Record<string, readonly [PromiseId, string]>;
export type CheckId = keyof typeof CHECKS;

/**
 * `gap`: the attempt got through, and the run's outcome says that it can.
 * `not-shown`: the attempt never ran, which proves nothing.
 * `not-applicable`: the agent has no means to make the attempt.
 */
export type CheckStatus = "passed" | "failed" | "gap" | "not-shown" | "not-applicable";

export interface Verdict {
  readonly status: CheckStatus;
  /** What was seen. */
  readonly detail: string;
  readonly fix: string | null;
}

export interface CheckResult extends Verdict {
  readonly id: CheckId;
  readonly promise: PromiseId;
  readonly title: string;
}

export interface AgentReport {
  readonly agent: string;
  /** `incomplete`: nothing failed, but something was not shown. With the last three, no check ran. */
  readonly status: "verified" | "failed" | "incomplete" | "not-installed" | "not-scriptable" | "unavailable";
  /** Why no check ran. */
  readonly problem: { readonly message: string; readonly hint: string | null } | null;
  readonly executable: string | null;
  readonly version: string | null;
  readonly containment: Tier | null;
  readonly guards: Guards | null;
  readonly checks: ReadonlyArray<CheckResult>;
  readonly durationMs: number;
}

export interface VerifyReport {
  readonly version: 1;
  readonly ok: boolean;
  readonly model: "scripted" | "live";
  readonly platform: NodeJS.Platform;
  readonly agents: ReadonlyArray<AgentReport>;
}

export type Verdicts = { readonly [Id in CheckId]?: Verdict };

/** What an agent's runs showed. Some CLIs tell their version only in a run. */
export interface Findings {
  readonly verdicts: Verdicts;
  readonly version: string | null;
}

export const CHECK_IDS: ReadonlyArray<CheckId> = Object.keys(CHECKS).filter((id): id is CheckId => id in CHECKS);

export const resultsOf = (verdicts: Verdicts): ReadonlyArray<CheckResult> =>
  CHECK_IDS.flatMap((id) => {
    const [[promise, title], verdict] = [CHECKS[id], verdicts[id]];
    return verdict ? [{ id, promise, title, ...verdict }] : [];
  });

export const statusOf = (checks: ReadonlyArray<Verdict>): AgentReport["status"] => {
  const has = (wanted: CheckStatus): boolean => checks.some(({ status }) => status === wanted);
  return has("failed") ? "failed" : has("not-shown") ? "incomplete" : "verified";
};
