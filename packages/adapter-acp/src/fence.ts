import type { PlanHost, PluginFailure } from "@pi-cli-subagent/plugin-host";

export const requireFence = ({ fenced }: PlanHost): void => {
  if (fenced) return;
  throw {
    kind: "guard-unavailable",
    message: "An ACP agent runs only inside the fence, and there is none here: the protocol itself stops nothing.",
    hint: "The fence needs bubblewrap on Linux, or sandbox-runtime on macOS. Run `subagent doctor` for what is missing.",
  } satisfies PluginFailure;
};
