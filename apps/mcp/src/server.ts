import { fileURLToPath } from "node:url";
import { ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { Subagent } from "@pi-cli-subagent/runtime";
import { aborted, callTool } from "@pi-cli-subagent/runtime/apps";
import { toolDefinitions } from "@pi-cli-subagent/runtime/tools";
import * as Effect from "effect/Effect";
import type * as ManagedRuntime from "effect/ManagedRuntime";
import manifest from "../../../package.json" with { type: "json" };

export const makeServer = (runtime: ManagedRuntime.ManagedRuntime<Subagent, never>): Server => {
  const server = new Server({ name: "subagent", version: manifest.version }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", async () => {
    // Broken settings are reported by each call, where the user will see it.
    const offer = await runtime.runPromise(
      Effect.orElseSucceed(
        Effect.flatMap(Subagent, (subagent) => subagent.offer()),
        () => ({ agents: ["codex", "claude"], allowWrite: false }),
      ),
    );
    const tools = toolDefinitions(offer).map(
      ({ name, title, description, inputSchema, isReadOnly, callsProvider }) => ({
        name,
        title,
        description,
        inputSchema: JSON.parse(JSON.stringify(inputSchema)),
        annotations: { readOnlyHint: isReadOnly, openWorldHint: callsProvider },
      }),
    );
    return { tools };
  });
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const tool = toolDefinitions({ agents: [], allowWrite: true }).find(({ name }) => name === params.name);
    if (!tool)
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        `There is no tool named ${JSON.stringify(params.name)}.`,
      );
    const root = server.getClientCapabilities()?.roots ? (await server.listRoots()).roots[0]?.uri : undefined;
    const { text, details, isError } = await runtime.runPromise(
      callTool(tool.name, params.arguments, {
        cwd: root ? fileURLToPath(root) : process.cwd(),
        scope: runtime.scope,
        cancel: aborted(mcpReq.signal),
        patienceMs: 50_000,
      }),
    );
    return { content: [{ type: "text", text }], structuredContent: { ...details }, isError };
  });
  return server;
};
