import { readFileSync } from "node:fs";
import { join } from "node:path";
import { codeBlocks } from "@pi-cli-subagent/test-fixtures/examples";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { expect, test } from "vitest";

test("the code on the page is the plain-text example, which example.slow.test.ts runs", () => {
  const example = readFileSync(join(PROJECT_ROOT, "examples/plain-text.mjs"), "utf8");
  expect(codeBlocks("docs/plugins.md", "js")).toEqual([example]);
});
