import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type RequestListener, type Server } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { World } from "./make-world.ts";

export interface Loopback {
  readonly server: Server;
  /** `127.0.0.1:PORT`. */
  readonly host: string;
  readonly url: string;
  readonly requests: ReadonlyArray<IncomingMessage>;
}

/** An HTTP server on loopback, which closes when the current test ends. By default it answers "served". */
export const loopbackServer = async (
  answer: RequestListener = (_, response) => response.end("served"),
): Promise<Loopback> => {
  const requests: IncomingMessage[] = [];
  const sockets: Socket[] = [];
  const server = createServer(answer).prependListener("request", (request) => requests.push(request));
  server.on("connection", (socket) => sockets.push(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { server, host, url: `http://${host}`, requests };
};

/** A certificate for `name` that is its own authority. `file` is its path. */
export const selfSigned = (world: World, name: string): { key: Buffer; cert: Buffer; file: string } => {
  const [key, file] = [join(world.root, "server.key"), join(world.root, "server.crt")];
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test -addext subjectAltName=DNS:${name}`;
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", file], { env: world.env, stdio: "pipe" });
  return { key: readFileSync(key), cert: readFileSync(file), file };
};

/** A registry with one package, `one`, which prints "from one". */
export const npmRegistry = (world: World): Promise<Loopback> => {
  world.write({
    "~/package/package.json": '{ "name": "one", "version": "1.0.0" }',
    "~/package/index.js": "console.log('from one')",
  });
  const tarball = execFileSync("tar", ["cz", "package"], { cwd: world.home });
  return loopbackServer(({ url, headers }, response) => {
    const one = { name: "one", version: "1.0.0", dist: { tarball: `http://${headers.host}/one.tgz` } };
    const about = { name: "one", "dist-tags": { latest: "1.0.0" }, versions: { "1.0.0": one } };
    response.end(url === "/one" ? JSON.stringify(about) : tarball);
  });
};

export const npmInstall = (registry: string): string =>
  `npm install one --no-audit --no-update-notifier --registry ${registry}`;
