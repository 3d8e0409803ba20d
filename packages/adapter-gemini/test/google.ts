import type { RequestListener } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { loopbackServer, selfSigned } from "@pi-cli-subagent/test-fixtures/loopback";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";

const SERVED = { currentTier: { id: "standard-tier" }, cloudaicompanionProject: "made-up" };

/**
 * A loopback proxy that plays Google's sign-in and a scripted model behind it, and forwards nothing.
 * It gives the authorization of each model request.
 */
export const standInForGoogle = async (
  world: World,
  renewed: string,
  account: object = SERVED,
): Promise<ReadonlyArray<string>> => {
  const { file, ...identity } = selfSigned(world, "*.googleapis.com");
  const bearers: string[] = [];
  const answer: RequestListener = ({ url = "", headers }, response) => {
    if (url.includes(":streamGenerateContent")) {
      bearers.push(headers.authorization ?? "");
      const content = { role: "model", parts: [{ text: "Signed in." }] };
      const reply = { candidates: [{ content, finishReason: "STOP" }] };
      // Code Assist wraps the Gemini API's answer.
      response.end(`data: ${JSON.stringify(headers.host?.startsWith("cloudcode") ? { response: reply } : reply)}\n\n`);
      return;
    }
    const body =
      url === "/token" ? { access_token: renewed, expires_in: 3600 } : { expires_in: 3600, scope: "", ...account };
    response.setHeader("content-type", "application/json").end(JSON.stringify(body));
  };
  const tls = createTlsServer(identity, answer);
  const proxy = await loopbackServer();
  proxy.server.on("connect", (_, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    tls.emit("connection", socket);
  });
  Object.assign(world.env, { HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: file });
  return bearers;
};
