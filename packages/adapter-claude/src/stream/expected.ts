import type { AgentEvent, Variables } from "@pi-cli-subagent/core";
import type { Init } from "./events.ts";

/** What the launch asked for, to hold against what the CLI reports. */
export interface Expected {
  readonly model: string | undefined;
  readonly effort: string | undefined;
  readonly isResumed: boolean;
  readonly permissionMode: string;
  readonly maySearch: boolean;
  readonly loginHint: string | null;
  /** The login's settings, where an alias may be mapped to any model. */
  readonly variables: Variables;
}

export const checkInit = (init: Init, expected: Expected): AgentEvent[] => {
  const unsafe = (message: string): AgentEvent[] => {
    const hint = "Check your organisation's managed settings for Claude Code, and run `subagent doctor`.";
    return [{ type: "abort", failure: { kind: "guard-unavailable", message, hint } }];
  };
  if (init.sandbox_enabled === false) return unsafe("Claude Code started with its sandbox off.");
  if (init.permissionMode && init.permissionMode !== expected.permissionMode) {
    return unsafe(`Claude Code started in permission mode ${init.permissionMode}, not ${expected.permissionMode}.`);
  }
  const { model, variables, maySearch } = expected;
  const unasked = init.tools?.find((tool) => tool === "WebFetch" || (tool === "WebSearch" && !maySearch));
  if (unasked) return unsafe(`Claude Code started with ${unasked}, which should have been off.`);
  const notices: AgentEvent[] = maySearch && init.tools?.includes("WebSearch") === false ? [NO_SEARCH] : [];
  if (model && init.model && !isModel(init.model, model, variables)) {
    notices.push({
      type: "notice",
      kind: "model-ignored",
      message: `Claude Code is using ${init.model}, not ${model}.`,
    });
  }
  return notices;
};

const NO_SEARCH: AgentEvent = {
  type: "notice",
  kind: "not-allowed",
  message: "--web has no effect: Claude Code offers no search with this provider, or a setting denies WebSearch.",
};

export const checkEffort = (applied: string | null, { effort }: Expected): AgentEvent[] => {
  const reported: AgentEvent[] = applied === null ? [] : [{ type: "session", effort: applied }];
  if (effort === undefined || effort.toLowerCase() === applied) return reported;
  const message =
    applied === null
      ? `Claude Code sends no effort to this model, so ${effort} has no effect.`
      : `Claude Code is using effort ${applied}, not ${effort}. It knows low, medium, high, xhigh and max, and not every model has each.`;
  return [...reported, { type: "notice", kind: "effort-ignored", message }];
};

/** Whether `actual` is the model that `requested` names, in any provider's spelling. */
const isModel = (actual: string, requested: string, variables: Variables): boolean => {
  const bare = (model: string): string => model.toLowerCase().replace(/\[\w+\]$/, "");
  const name = bare(requested).replace(/^opusplan$/, "sonnet");
  if (name === "default" || name === "best") return true;
  const mapped = variables[`ANTHROPIC_DEFAULT_${name.toUpperCase()}_MODEL`];
  return bare(actual).includes(name) || (mapped !== undefined && bare(actual) === bare(mapped));
};
