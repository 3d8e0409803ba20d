import type { Flags } from "./flags.ts";

export interface Verb {
  /** As the usage line shows them: `[…]` is optional, and `…` repeats. */
  readonly args: ReadonlyArray<string>;
  readonly summary: string;
  readonly details?: string;
  readonly flags: Flags;
  readonly examples: ReadonlyArray<string>;
  /** Offers it in Pi's `/subagent`, which hands it to `tool` if it starts a job. */
  readonly pi?: { readonly args: string; readonly summary: string; readonly tool?: ToolName };
}

export type ToolName = "dispatch" | "dispatch_review" | "dispatch_implement" | "dispatch_fix" | "dispatch_runs";
