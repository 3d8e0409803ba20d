import { readFileSync } from "node:fs";
import { join } from "node:path";
import { codeBlocks } from "@pi-cli-subagent/test-fixtures/examples";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { expect, test } from "vitest";

const read = (path: string): string => readFileSync(join(PROJECT_ROOT, path), "utf8");
const blocks = (language: string): string[] => codeBlocks("docs/plugins.md", language);

test("the code on the page is the example, whole and in order", () => {
  expect(blocks("js").join("\n")).toBe(read("examples/plugin/index.js"));
  expect(blocks("json")[0]).toBe(read("examples/plugin/package.json"));
});
