import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { expect, test } from "vitest";

const read = (path: string): string => readFileSync(join(PROJECT_ROOT, path), "utf8");
const blocks = (language: string): string[] =>
  [...read("docs/plugins.md").matchAll(/```(\w+)\n(.*?)```/gs)].flatMap(
    ([, its, code]) => (its === language && code) || [],
  );

test("the code on the page is the example, whole and in order", () => {
  expect(blocks("js").join("\n")).toBe(read("examples/plugin/index.js"));
  expect(blocks("json")[0]).toBe(read("examples/plugin/package.json"));
});
