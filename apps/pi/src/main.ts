import { toolDefinitions } from "@pi-cli-subagent/runtime/tools";

export default function subagent(pi: { registerTool: (tool: object) => void }): void {
  for (const { name, title, description, inputSchema } of toolDefinitions({
    agents: ["codex", "claude"],
    allowWrite: false,
  })) {
    const execute = async (_id: string, args: unknown, signal: AbortSignal, _update: unknown, ctx: { cwd: string }) =>
      (await import("./engine.ts")).call(name, args, signal, ctx.cwd);
    pi.registerTool({ name, label: title, description, parameters: inputSchema, execute });
  }
}
