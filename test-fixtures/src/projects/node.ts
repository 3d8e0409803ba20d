import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { PROJECT_ROOT, type World } from "../make-world.ts";
import { addToPath, CONDA_TOOLS, type SampleProject, writeLauncher } from "./project.ts";

const ADD = "export const add = (a, b) => a + b;\n";

/** Tests that hold for any runner which gives `test`, and for an `add` from anywhere. */
const TESTS = `
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, get } from "node:http";

test("adds", () => assert.ok(add(2, 3) === 5, \`the sum is \${add(2, 3)}\`));

test("listens on loopback", async () => {
  const server = createServer((_, response) => response.writeHead(204).end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  const [response] = await once(get({ host: "127.0.0.1", port: server.address().port, agent: false }), "response");
  server.close();
  assert.equal(response.statusCode, 204);
});

test("starts a child", () => assert.equal(String(execFileSync(process.execPath, ["-p", "'hello'"])), "hello\\n"));
`;

const manifest = (fields: object): string => JSON.stringify({ private: true, type: "module", ...fields });

const addProgram = (world: World, name: string, program: string): void => {
  writeLauncher(world, join(world.home, ".local/bin", name), program);
  addToPath(world, join(world.home, ".local/bin"));
};

export const pnpm: SampleProject = {
  name: "pnpm workspaces with vitest",
  needs: process.execPath,
  create: (world) => {
    addProgram(world, "pnpm", join(PROJECT_ROOT, "node_modules/.bin/pnpm"));
    const vitest = `link:${realpathSync(join(PROJECT_ROOT, "node_modules/vitest"))}`;
    return {
      "package.json": manifest({ scripts: { test: "vitest run" }, devDependencies: { vitest } }),
      "pnpm-workspace.yaml": "packages:\n  - packages/*\n",
      "vitest.config.js": 'export default { test: { include: ["packages/*/*.test.js"], testTimeout: 120_000 } };\n',
      "packages/sum/package.json": manifest({ name: "sum", exports: "./index.js" }),
      "packages/sum/index.js": ADD,
      "packages/shop/package.json": manifest({ name: "shop", dependencies: { sum: "workspace:*" } }),
      "packages/shop/shop.test.js": `import { test } from "vitest";\nimport { add } from "sum";${TESTS}`,
    };
  },
  ignored: ["node_modules/"],
  install: "pnpm install --offline",
  test: "pnpm test",
  source: "packages/sum/index.js",
};

export const yarn: SampleProject = {
  name: "Yarn",
  needs: join(CONDA_TOOLS, "yarn"),
  create: (world) => {
    addProgram(world, "yarn", join(CONDA_TOOLS, "yarn"));
    const scripts = { test: "run-tests shop.test.js" };
    return {
      "~/vendor/run-tests/package.json": manifest({ name: "run-tests", version: "1.0.0", bin: "main.sh" }),
      "~/vendor/run-tests/main.sh": '#!/bin/sh\nexec node --test "$@"\n',
      "package.json": manifest({ scripts, devDependencies: { "run-tests": `file:${world.home}/vendor/run-tests` } }),
      "sum.js": ADD,
      "shop.test.js": `import { test } from "node:test";\nimport { add } from "./sum.js";${TESTS}`,
    };
  },
  ignored: ["node_modules/"],
  install: "yarn install --offline",
  test: "yarn test",
  source: "sum.js",
};

/** Puts Node and the agents' CLIs behind mise's shims, as `mise use -g node` and `npm install -g` do. */
export const installMise = (world: World): string => {
  const [data, node] = [join(world.home, "tools/mise"), join(world.home, "tools/node")];
  mkdirSync(join(node, "bin"), { recursive: true });
  symlinkSync(process.execPath, join(node, "bin/node"));
  for (const name of ["codex", "claude"]) {
    writeLauncher(world, join(node, "bin", name), join(PROJECT_ROOT, "test-fixtures/clis/node_modules/.bin", name));
  }
  mkdirSync(join(world.home, ".local/bin"), { recursive: true });
  symlinkSync(join(CONDA_TOOLS, "mise"), join(world.home, ".local/bin/mise"));
  world.write({ "~/.config/mise/config.toml": '[tools]\nnode = "1.0.0"\n[settings]\noffline = true\n' });
  world.env.MISE_DATA_DIR = data;
  world.env.PATH = `${data}/shims:${world.home}/.local/bin:/usr/bin:/bin`;
  return `mise trust --quiet && mise link node@1.0.0 ${node} && mise reshim`;
};

export const mise: SampleProject = {
  name: "mise",
  needs: join(CONDA_TOOLS, "mise"),
  create: (world) => {
    world.write({ "~/install.sh": installMise(world) });
    return {
      "mise.toml": '[tools]\nnode = "1.0.0"\n\n[env]\nSHOP = "open"\n\n[tasks]\ntest = "node --test shop.test.js"\n',
      "package.json": manifest({}),
      "sum.js": ADD,
      "shop.test.js": `import { test } from "node:test";\nimport { add } from "./sum.js";${TESTS}
test("has the project's variables", () => assert.equal(process.env.SHOP, "open"));\n`,
    };
  },
  ignored: [],
  install: "sh ~/install.sh",
  test: "node --test shop.test.js && mise run test",
  source: "sum.js",
};
