import type { PermissionOption, RequestPermissionResponse } from "@agentclientprotocol/sdk";
import type { Mode } from "@pi-cli-subagent/plugin-host";

// The fence is what keeps a command from writing. It cannot confine a fetch, or a tool of no known kind.
const LOOKING = ["read", "search", "think", "execute"];
const ALLOWED: Record<Mode, ReadonlyArray<string>> = {
  "read-only": LOOKING,
  write: [...LOOKING, "edit", "delete", "move"],
};

export interface Decision {
  readonly isAllowed: boolean;
  readonly response: RequestPermissionResponse;
}

/** Options are chosen by kind, since their ids differ between agents. Never `always`: the agent would store it. */
export const decide = (mode: Mode, kind: string | undefined, options: ReadonlyArray<PermissionOption>): Decision => {
  const offered = (wanted: PermissionOption["kind"]): PermissionOption | undefined =>
    options.find((option) => option.kind === wanted);
  const allow = ALLOWED[mode].includes(kind ?? "other") ? offered("allow_once") : undefined;
  const chosen = allow ?? offered("reject_once");
  return {
    isAllowed: allow !== undefined,
    response: { outcome: chosen ? { outcome: "selected", optionId: chosen.optionId } : { outcome: "cancelled" } },
  };
};
