import type { JobOf, PerformOptions } from "@pi-cli-subagent/jobs";
import type { FullReport, Severity } from "@pi-cli-subagent/review";

/** A review's call, without the fields that say which change: the hook knows that. */
type ReviewFields = Omit<JobOf<"review">, "kind" | "staged" | "head" | "commit" | "run" | "doc">;

export interface HookOptions extends ReviewFields {
  readonly hook: "pre-commit" | "pre-push" | "stop";
  /** A finding this severe or worse blocks. Default: `high`. */
  readonly failOn?: Severity | undefined;
  /** What the hook got on standard input: git's list of refs for `pre-push`, the host's JSON for `stop`. */
  readonly input?: string | undefined;
  /** For `pre-push`: git's first argument, which is a remote's name or a URL. */
  readonly remote?: string | undefined;
  /** For `stop`: the agent that has finished. It is left out of the default reviewers. */
  readonly host?: string | undefined;
}

export interface HookResult {
  readonly version: 1;
  /** Whether to refuse the commit or the push, or to send the host agent back to work. */
  readonly blocks: boolean;
  /** `failed` means that the change was not fully reviewed, and `skipped` that it needed no review. */
  readonly status: "clean" | "findings" | "failed" | "skipped";
  /** For the user. */
  readonly message: string | null;
  /** For the host agent, when `stop` blocks. */
  readonly feedback: string | null;
  /** A push has one for each ref with new commits. */
  readonly reports: ReadonlyArray<FullReport>;
}

export type HookListeners = Pick<PerformOptions, "onQueued" | "onEvent" | "cancel">;

/** One hook's call, once it is checked. */
export interface Hook extends Pick<HookOptions, "failOn" | "input" | "remote" | "host"> {
  readonly review: ReviewFields;
  readonly listeners: HookListeners;
}
