import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { ENTRIES, ROOT } from "./scripts/packages.ts";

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
      { find: /^@pi-cli-subagent\/test-fixtures\/(.+)$/, replacement: `${ROOT}test-fixtures/src/$1.ts` },
      ...[...ENTRIES].map(([name, file]) => ({ find: new RegExp(`^${name}$`), replacement: ROOT + file })),
    ],
  },
  test: {
    globalSetup: ["test-fixtures/src/builds.ts"],
    // Vitest keeps a core for itself, which would halve the speed on two. Its own process mostly waits.
    maxWorkers: availableParallelism(),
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
