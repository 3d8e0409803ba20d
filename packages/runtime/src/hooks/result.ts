import type { HookResult } from "./types.ts";

export const DEFAULT_FAIL_ON = "high";

export const howToSkip = (action: "commit" | "push"): string =>
  `To ${action} without a review: git ${action} --no-verify`;

export const skipped = (message: string | null = null): HookResult => ({
  version: 1,
  blocks: false,
  status: "skipped",
  message,
  feedback: null,
  reports: [],
});

/** What a stop hook answers when anything goes wrong. It must never hold the host agent back. */
export const letGo = ({ message, hint }: { readonly message: string; readonly hint: string | null }): HookResult => ({
  ...skipped([`The change was not reviewed. ${message}`, ...(hint ? [hint] : [])].join("\n")),
  status: "failed",
});
