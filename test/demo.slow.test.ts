import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify, stripVTControlCharacters } from "node:util";
import { built } from "@pi-cli-subagent/test-fixtures/builds";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";

/** A picture's words, without the reviewers' lines, whose times and model names vary. */
const wordsOf = (path: string): string[] =>
  readFileSync(path, "utf8")
    .split("\n")
    .map((row) => row.replace(/<[^>]*>/g, " ").trim())
    .filter((row) => row !== "" && !row.includes(" tokens ·") && !row.endsWith(" tokens"));

it("cross-checks the sample with both real CLIs, leaves nothing behind, and prints what the README's picture shows", async () => {
  const { env, root, home, tmp } = testWorld();
  const picture = join(root, "demo.svg");
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ["scripts/demo.ts", "--svg", picture, "--cli", built("cli")],
    {
      cwd: PROJECT_ROOT,
      env,
    },
  );
  const text = stripVTControlCharacters(stdout);
  expect(text).toContain("The model is scripted");
  expect(text).toMatch(/Reproduced\. claude:.*exit 1\n.*has 9\n.*exit 0\n.*has 10\n.*Rejected by codex:/s);
  expect(text).toContain("1 finding: 1 high. 1 set aside: 1 rejected.");
  expect(text.match(/^✓ Both/gm)).toHaveLength(3);
  expect([...readdirSync(home), ...readdirSync(tmp)]).toEqual([]);
  expect(wordsOf(picture)).toEqual(wordsOf(join(PROJECT_ROOT, "docs/demo.svg")));
});
