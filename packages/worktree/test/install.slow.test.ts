import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { type Bench, bench, shell } from "./bench.ts";

/** Serves the package `one` to whoever has the token, and gives the user an `.npmrc` for it. */
const privateRegistry = async (b: Bench): Promise<{ readonly resolved: string; readonly integrity: string }> => {
  b.write({
    "~/package/package.json": '{ "name": "one", "version": "1.0.0" }',
    "~/package/index.js": "module.exports = 1;",
  });
  b.sh(b.home, "tar czf one.tgz package");
  const tarball = readFileSync(join(b.home, "one.tgz"));
  const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
  const server = createServer(({ url, headers }, response) => {
    const versions = { "1.0.0": { name: "one", version: "1.0.0", dist: { tarball: resolved, integrity } } };
    const about = {
      name: "one",
      "dist-tags": { latest: "1.0.0" },
      versions,
      time: { "1.0.0": "2020-01-01T00:00:00Z" },
    };
    if (headers.authorization !== "Bearer made-up-token") response.writeHead(401).end();
    else if (url === "/one") response.setHeader("content-type", "application/json").end(JSON.stringify(about));
    else if (url?.endsWith(".tgz")) response.end(tarball);
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const address = `//127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const resolved = `http:${address}one/-/one-1.0.0.tgz`;
  b.write({ "~/.npmrc": `registry=http:${address}\n${address}:_authToken=\${REGISTRY_TOKEN}\n` });
  b.env.REGISTRY_TOKEN = "made-up-token";
  // The package managers that run this suite.
  b.env.PATH += delimiter + process.env.PATH;
  return { resolved, integrity };
};

const request = { passEnv: ["REGISTRY_TOKEN"] };

test("in a pnpm workspace, a break made only in the worktree turns the check red", async () => {
  const b = bench({
    ".gitignore": "node_modules\n",
    "package.json": '{ "private": true }',
    "pnpm-workspace.yaml": "packages: [lib, app]\nupdateNotifier: false\n",
    "lib/package.json": '{ "name": "lib", "version": "1.0.0", "dependencies": { "one": "1.0.0" } }',
    "lib/index.js": "module.exports = require('one') + 1;\n",
    "app/package.json":
      '{ "name": "app", "scripts": { "test": "node t.js" }, "dependencies": { "lib": "workspace:*" } }',
    "app/t.js": "if (require('lib') !== 2) throw new Error('lib gives ' + require('lib')); console.log('fine');\n",
  });
  await privateRegistry(b);
  const worktree = await b.create();
  const options = { setup: "pnpm install", check: "pnpm -r test" };

  const green = await b.agent(worktree, shell("pnpm -r test"), options, request);
  expect(green.outcome).toMatchObject({
    failure: null,
    text: expect.stringContaining("fine"),
    workspace: { files: [], check: { exitCode: 0, output: expect.stringContaining("fine") } },
  });
  const red = await b.agent(worktree, shell("sed -i 's/+ 1/+ 2/' lib/index.js"), options, request);
  expect(red.outcome).toMatchObject({
    status: "succeeded",
    workspace: {
      files: [{ path: "lib/index.js", change: "modified" }],
      check: { exitCode: 1, output: expect.stringContaining("lib gives 3") },
    },
  });
  expect(b.git("status", "--short", "--ignored")).toBe("");
});

test("npm ci installs from the user's registry once its token is passed, and leaves their caches alone", async () => {
  const b = bench();
  const manifest = { name: "app", dependencies: { one: "1.0.0" } };
  const packages = { "": manifest, "node_modules/one": { version: "1.0.0", ...(await privateRegistry(b)) } };
  b.commit({
    "package.json": JSON.stringify(manifest),
    "package-lock.json": JSON.stringify({ name: "app", lockfileVersion: 3, packages }),
  });
  const worktree = await b.create();
  const options = { setup: "npm ci --no-audit --no-update-notifier", check: "node -p 'require(`one`)'" };
  expect((await b.agent(worktree, shell("true"), options)).outcome.failure?.message).toContain("401");
  const { outcome } = await b.agent(worktree, shell("true"), options, request);
  expect(outcome).toMatchObject({ failure: null, workspace: { files: [], check: { exitCode: 0, output: "1" } } });
  expect(readdirSync(b.home)).not.toContain(".npm");
});
