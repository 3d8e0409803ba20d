import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from "@modelcontextprotocol/server";
import { findTool, type Offer } from "@pi-cli-subagent/runtime/tools";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import manifest from "../../../package.json" with { type: "json" };
import { answerCall, type ClientState } from "./call.ts";
import { clientTimeout, knowsTimeout, timeoutProblem } from "./client-timeout.ts";
import { environmentHint } from "./clients.ts";
import type { Host } from "./host.ts";
import { currentOffer, listTools } from "./list.ts";
import { getPrompt, listPrompts } from "./prompts.ts";
import { answeredRoots, askRoots, needsRoot, projectOf, rootsQuestion } from "./roots.ts";

/** Claude Code shows its model only this and the tools' names, until the model looks a tool up. */
const INSTRUCTIONS =
  "Hands a task or a code review to another coding agent, such as Codex or Claude Code. If a call times out, its run goes on: find it with dispatch_runs, and do not dispatch it again.";

const ROOTS_TIMEOUT_MS = 5000;

/** From 2026 on, a client says who it is with each request. */
interface Envelope {
  readonly [CLIENT_INFO_META_KEY]?: Implementation;
  readonly [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities;
}

/** The SDK's lower-level server, because the higher one would answer a wrong call itself, without an outcome. */
export const makeServer = (host: Host, era: "legacy" | "modern"): Server => {
  const server = new Server(
    { name: "subagent", version: manifest.version },
    { capabilities: { tools: {}, prompts: {} }, instructions: INSTRUCTIONS },
  );
  const problem = timeoutProblem(host.env);
  const state: ClientState = { seenTimeoutMs: Number.POSITIVE_INFINITY, notes: problem ? [problem] : [] };

  const offer = (): Promise<Offer> => host.session.run(currentOffer(host));
  const clientOf = (envelope: Envelope = {}): Implementation | undefined =>
    envelope[CLIENT_INFO_META_KEY] ?? server.getClientVersion();

  server.setRequestHandler("prompts/list", async () => ({ prompts: listPrompts(await offer()) }));
  server.setRequestHandler("prompts/get", async ({ params }, { mcpReq }) =>
    getPrompt(await offer(), params, clientOf(mcpReq.envelope)?.name),
  );
  server.setRequestHandler("tools/list", async () => ({ tools: await host.session.run(listTools(host)) }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq: request }) => {
    const tool = findTool(params.name)?.name;
    if (!tool) {
      const message = `There is no tool named ${JSON.stringify(oneLine(params.name, 80))}.`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    const envelope: Envelope = request.envelope ?? {};
    const client = clientOf(envelope);
    const capabilities = envelope[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities();
    const timeoutMs = clientTimeout(client?.name, host.env);

    const usesRoots = capabilities?.roots !== undefined && needsRoot(tool, params.arguments);
    const question = usesRoots && era === "modern" && rootsQuestion(request);
    if (question) return question;
    const roots = !usesRoots
      ? Effect.succeed([])
      : era === "modern"
        ? Effect.succeed(answeredRoots(request))
        : askRoots(request, Math.min(ROOTS_TIMEOUT_MS, timeoutMs / 4));
    const project = Effect.map(roots, (given) => projectOf(given, host.cwd));
    const call = {
      tool,
      args: params.arguments,
      request,
      timeoutMs,
      isTimeoutKnown: knowsTimeout(client?.name, host.env),
      project,
    };
    return host.session.run(answerCall(host, state, { ...call, environmentHint: environmentHint(client?.name) }));
  });
  return server;
};
