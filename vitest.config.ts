import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL(".", import.meta.url));
const folders = ["packages/*/test", "apps/*/test", "test"];

const suite = (name: string, include: string, exclude: string[] = []) => ({
  extends: true as const,
  test: {
    name,
    include: folders.map((folder) => `${folder}/**/${include}`),
    exclude: ["**/node_modules/**", ...exclude],
  },
});

export default defineConfig({
  resolve: {
    // A test may use any package, which as dependencies would make cycles.
    alias: [
      { find: /^@pi-cli-subagent\/test-fixtures\/(.+)$/, replacement: `${root}test-fixtures/src/$1.ts` },
      { find: "@pi-cli-subagent/system/text", replacement: `${root}packages/system/src/text/index.ts` },
      { find: /^@pi-cli-subagent\/mcp$/, replacement: `${root}apps/mcp/src/serve.ts` },
      { find: /^@pi-cli-subagent\/([^/]+)\/(internal|facts)$/, replacement: `${root}packages/$1/src/$2.ts` },
      { find: /^@pi-cli-subagent\/([^/]+)$/, replacement: `${root}packages/$1/src/index.ts` },
    ],
  },
  test: {
    globalSetup: ["test-fixtures/src/builds.ts"],
    // Tests wait for real processes. These only end a hang; no test asserts on speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      suite("quick", "*.test.ts", ["**/*.slow.test.ts", "**/*.wine.test.ts"]),
      suite("slow", "*.slow.test.ts"),
      suite("wine", "*.wine.test.ts"),
    ],
  },
});
