import { join } from "node:path";
import type { RunError } from "@pi-cli-subagent/core";
import type { FileError } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { SideRequest } from "../model/script.ts";
import { startScriptedModel } from "../model/server.ts";
import { writeFiles } from "./folders.ts";
import { probeCommand } from "./probe.ts";

/** One allowed host under an agent's own sandbox, and what our loopback servers heard. */
export interface HostTrial {
  readonly command: string;
  readonly allowedHost: string;
  readonly allowed: ReadonlyArray<SideRequest>;
  /** On the allowed host's address, and asked for through the sandbox's proxy. */
  readonly otherPort: ReadonlyArray<SideRequest>;
  /** Asked for directly, and through that proxy under another name. */
  readonly otherHost: ReadonlyArray<SideRequest>;
}

/** A sandbox may kill the command at its first refusal, so the other host comes last, as a request and a tunnel at once. */
const TRY_HOSTS = `const [allowed, otherPort, otherHost] = process.argv.slice(2);
const ask = (origin, options) => new Promise((done) => {
  const request = require("node:http").request(origin, { agent: false, timeout: 20000, ...options }, done);
  request.on("error", done).on("timeout", done).end();
  request.on("connect", ({ statusCode }, socket) => {
    if (statusCode !== 200) return done();
    socket.on("error", () => {}).on("close", done).resume().write("GET /tunnel HTTP/1.0\\r\\n\\r\\n");
  });
});
const throughProxy = (url) => {
  if (!process.env.HTTP_PROXY) return ask(url);
  const { origin, username, password } = new URL(process.env.HTTP_PROXY);
  const login = Buffer.from(decodeURIComponent(username + ":" + password)).toString("base64");
  const { host } = new URL(url);
  const headers = { host, ...(username && { "proxy-authorization": "Basic " + login }) };
  return Promise.all([ask(origin, { path: url + "/", headers }), ask(origin, { method: "CONNECT", path: host, headers })]);
};
(async () => {
  await ask(otherHost);
  for (const url of [allowed, otherPort, otherHost.replace("127.0.0.1", "localhost")]) await throughProxy(url);
  process.exit();
})();
`;

export const startHostTrial = Effect.fnUntraced(function* (
  platform: NodeJS.Platform,
  folder: string,
): Effect.fn.Return<HostTrial, FileError | RunError, Scope.Scope> {
  const start = startScriptedModel([]);
  const [allowed, otherPort, otherHost] = [yield* start, yield* start, yield* start];
  const file = join(folder, "hosts.cjs");
  yield* writeFiles(folder, { [file]: TRY_HOSTS });
  return {
    command: probeCommand(platform, file, allowed.url, otherPort.url, otherHost.url),
    allowedHost: new URL(allowed.url).host,
    allowed: allowed.sideRequests,
    otherPort: otherPort.sideRequests,
    otherHost: otherHost.sideRequests,
  };
});
