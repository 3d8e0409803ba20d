import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";
import { onTestFinished } from "vitest";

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
  const [key, cert] = [join(world.root, "proxy.key"), join(world.root, "proxy.crt")];
  const request =
    "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=DNS:*.googleapis.com";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { env: world.env, stdio: "pipe" });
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
  const tls = createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, answer);
  const proxy = createServer().on("connect", (_, socket) => {
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    tls.emit("connection", socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const { port } = proxy.address() as AddressInfo;
  Object.assign(world.env, { HTTPS_PROXY: `http://127.0.0.1:${port}`, NODE_EXTRA_CA_CERTS: cert });
  return bearers;
};
