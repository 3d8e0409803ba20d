import type { Allowed, Warning } from "../model/outcome.ts";
import type { Policy } from "../model/sandbox.ts";

/** Compares what the policy asks to open with what was opened, so that neither flag is ever ignored in silence. */
export const reportAllowed = (
  agent: string,
  { allowHosts = [], web = false }: Policy,
  opened: Partial<Allowed> = {},
): { readonly allowed: Allowed | undefined; readonly warnings: ReadonlyArray<Warning> } => {
  const allowed = { hosts: opened.hosts ?? [], web: opened.web ?? false };
  const left = allowHosts.filter((host) => !allowed.hosts.includes(host));
  const messages = [
    ...(left.length > 0 ? [`--allow-host has no effect on ${agent} here, for ${left.join(", ")}.`] : []),
    ...(web && !allowed.web ? [`--web has no effect on ${agent} here.`] : []),
  ];
  return {
    allowed: allowed.hosts.length > 0 || allowed.web ? allowed : undefined,
    warnings: messages.map((message) => ({ kind: "not-allowed", message })),
  };
};
