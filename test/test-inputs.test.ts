import { expect, it } from "vitest";
import { testInputs } from "../scripts/test/inputs.ts";

const FILES = {
  "pnpm-lock.yaml": "",
  "tsdown.app.ts": 'new URL("packages/runtime/src/worker.ts", import.meta.url);',
  "docs/page.md": '```js\nimport "@pi-cli-subagent/review";\n```',
  "examples/plugin/index.js": "",
  "test-fixtures/src/world.ts": 'import "@pi-cli-subagent/sandbox-env";',
  "test-fixtures/src/host.ts": 'spawn(new URL("child.ts", import.meta.url));',
  "test-fixtures/src/child.ts": 'import "@pi-cli-subagent/review";',
  "apps/cli/src/main.ts": 'await import("./commands.ts");',
  "apps/cli/src/commands.ts": "",
  "packages/core/src/index.ts": 'export * from "./run.ts";',
  "packages/core/src/run.ts": "",
  "packages/review/src/index.ts": "",
  "packages/runtime/src/index.ts": "new URL(workerName, import.meta.url);",
  "packages/runtime/src/worker.ts": "",
  "packages/sandbox-env/src/index.ts": 'import type { Run } from "@pi-cli-subagent/core";',
};

const inputsOf = (test: string): string[] => {
  const files = { ...FILES, "packages/core/test/a.test.ts": test };
  return testInputs({ files: Object.keys(files), read: (path) => files[path] })("packages/core");
};

it.each([
  ['import "../src/index.ts";', "packages/core/src/run.ts"],
  ['import "@pi-cli-subagent/review";', "packages/review/src/index.ts"],
  ['import "@pi-cli-subagent/test-fixtures/world";', "packages/core/src/run.ts"],
  ['import "@pi-cli-subagent/test-fixtures/host";', "packages/review/src/index.ts"],
  ['import "@pi-cli-subagent/runtime";', "packages/runtime/src/worker.ts"],
  ['built("cli");', "apps/cli/src/commands.ts"],
  ['built("cli");', "packages/runtime/src/worker.ts"],
  ["built(app);", "apps/cli/src/commands.ts"],
  ['programsIn("docs/page.md");', "packages/review/src/index.ts"],
  ['join(PROJECT_ROOT, "examples/plugin");', "examples/plugin/index.js"],
  ['join(PROJECT_ROOT, "docs", name);', "docs/page.md"],
  ['join(PROJECT_ROOT, "docs/*.md");', "docs/page.md"],
  ["programsIn(page);", "docs/page.md"],
])("a test that holds %s depends on %s", (test, file) => {
  expect(inputsOf(test)).toContain(file);
  expect(inputsOf("")).not.toContain(file);
});

it("has every test depend on the pinned versions and the fixtures, and on no package that it does not reach", () => {
  const inputs = inputsOf('import { PROJECT_ROOT } from "x";\njoin(PROJECT_ROOT, "packages/core/src/run.ts");');
  expect(inputs).toEqual(expect.arrayContaining(["pnpm-lock.yaml", "test-fixtures/src/child.ts"]));
  expect(inputs.filter((file) => /^(packages|apps|docs)\//.test(file))).toEqual([
    "packages/core/src/run.ts",
    "packages/core/test/a.test.ts",
  ]);
});
