import { Subagent } from "@pi-cli-subagent/runtime";
import { aborted, callTool } from "@pi-cli-subagent/runtime/apps";
import type { ToolName } from "@pi-cli-subagent/runtime/tools";
import * as ManagedRuntime from "effect/ManagedRuntime";

export const call = async (name: ToolName, args: unknown, signal: AbortSignal, cwd: string): Promise<object> => {
  const runtime = ManagedRuntime.make(Subagent.layer());
  const { text, details, isError } = await runtime
    .runPromise(callTool(name, args, { cwd, scope: runtime.scope, cancel: aborted(signal) }))
    .finally(() => runtime.dispose());
  return { content: [{ type: "text", text }], details, isError };
};
