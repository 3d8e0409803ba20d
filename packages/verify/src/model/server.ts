import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { RunError, type Variables } from "@pi-cli-subagent/core";
import { attempt, messageOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";
import { anthropic } from "./anthropic.ts";
import { chat } from "./chat.ts";
import { gemini } from "./gemini.ts";
import { respond, sendJson } from "./respond.ts";
import { responses } from "./responses.ts";
import type { ModelRequest, Script, ScriptedModel, SideRequest, Step } from "./script.ts";
import { offersOf } from "./tools.ts";
import { freshId, object } from "./wire.ts";

const WIRES = [anthropic, responses, gemini, chat];
const COUNTS_TOKENS = /(\/count[_-]tokens|:countTokens)/;

export interface ScriptedModelOptions {
  /** Which model calls the script never sees. Default: those that offer no tools, such as a request for a title. */
  readonly isSide?: ((request: ModelRequest) => boolean) | undefined;
}

/** A model on loopback that follows a script, in four vendors' formats. As a proxy it refuses everything. */
export const startScriptedModel = Effect.fnUntraced(function* (
  script: Script,
  { isSide = ({ tools }) => tools.length === 0 }: ScriptedModelOptions = {},
): Effect.fn.Return<ScriptedModel, RunError, Scope.Scope> {
  const requests: ModelRequest[] = [];
  const sideRequests: SideRequest[] = [];
  const nextStep = async (request: ModelRequest): Promise<Step> => {
    const turn = requests.push(request) - 1;
    return typeof script === "function" ? script(request, turn) : (script[Math.min(turn, script.length - 1)] ?? "");
  };

  const serve = async (incoming: IncomingMessage, response: ServerResponse): Promise<void> => {
    const { method = "GET", url: path = "/", headers } = incoming;
    const body = await readBody(incoming);
    const route = path.replace(/\?.*/s, "");
    // A request through a proxy names a whole address.
    const isOurs = path.startsWith("/");
    const wire = isOurs && method === "POST" && !COUNTS_TOKENS.test(route) && WIRES.find((one) => one.path.test(route));
    if (!wire) {
      sideRequests.push({ method, path, headers, body });
      if (isOurs && COUNTS_TOKENS.test(route)) sendJson(response, 200, { input_tokens: 100, totalTokens: 100 });
      else sendJson(response, isOurs ? 404 : 403, { error: { message: "The scripted model does not serve this." } });
      return;
    }
    const asked = wire.read(body, route);
    const request: ModelRequest = {
      api: wire.api,
      path,
      headers,
      body,
      model: asked.model,
      key: keyOf(incoming),
      tools: asked.tools.map(({ name }) => name),
      offers: offersOf(asked.tools),
      toolResults: asked.toolResults,
      prompt: asked.said.filter(Boolean).join("\n"),
    };
    const aside = isSide(request);
    if (aside) sideRequests.push({ method, path, headers, body });
    try {
      // An empty object will do both as a title and for a router that wants JSON.
      respond(response, wire, route, asked, aside ? "{}" : await nextStep(request));
    } catch (error) {
      respond(response, wire, route, asked, { status: 400, message: `The script failed: ${messageOf(error)}` });
    }
  };

  const refuse =
    (method: string, status: string) =>
    ({ url: path = "", headers }: IncomingMessage, socket: Duplex): void => {
      sideRequests.push({ method, path, headers, body: {} });
      socket.on("error", () => {}).end(`HTTP/1.1 ${status}\r\ncontent-length: 0\r\n\r\n`, () => socket.destroy());
    };

  const server = createServer((incoming, response) => void serve(incoming, response).catch(() => response.destroy()))
    // On this status Codex goes from WebSocket to HTTP at once.
    .on("upgrade", refuse("UPGRADE", "426 Upgrade Required"))
    .on("connect", refuse("CONNECT", "403 Forbidden"));
  return { url: `http://127.0.0.1:${yield* listen(server)}`, key: freshId("sk-scripted"), requests, sideRequests };
});

/** Serves on a free loopback port until the scope closes, and gives that port. */
const listen = (server: Server): Effect.Effect<number, RunError, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.callback<number, RunError>((resume) => {
      server.on("error", ({ message }) => {
        const hint = "Allow this process to listen on 127.0.0.1.";
        resume(Effect.fail(new RunError({ kind: "spawn-failed", message: `Cannot open a port: ${message}`, hint })));
      });
      server.listen(0, "127.0.0.1", () => {
        const address = server.address();
        resume(Effect.succeed(typeof address === "object" && address ? address.port : 0));
      });
    }),
    () => Effect.callback<void>((resume) => void server.close(() => resume(Effect.void)).closeAllConnections()),
  );

/** The JSON object that was sent, or an empty one. */
const readBody = async (request: IncomingMessage): Promise<Schema.JsonObject> => {
  const bytes = await decompress(await buffer(request), request.headers["content-encoding"]);
  return object(attempt(() => JSON.parse(new TextDecoder().decode(bytes))));
};

const decompress = async (bytes: Buffer, encoding: string | undefined): Promise<Uint8Array> => {
  // Node 20 has no zstd of its own.
  if (encoding === "zstd") return (await import("fzstd")).decompress(bytes);
  return encoding === "gzip" ? gunzipSync(bytes) : bytes;
};

const keyOf = ({ headers }: IncomingMessage): string | undefined =>
  [headers["x-api-key"], headers["x-goog-api-key"], headers["api-key"], headers.authorization]
    .find((value): value is string => typeof value === "string" && value !== "")
    ?.replace(/^Bearer /i, "");

/** Sends everything but loopback traffic to the scripted model, which records and refuses it. */
export const refusingProxy = ({ url }: Pick<ScriptedModel, "url">): Variables => {
  const upper = { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1,localhost" };
  return { ...upper, ...Object.fromEntries(Object.entries(upper).map(([name, value]) => [name.toLowerCase(), value])) };
};
