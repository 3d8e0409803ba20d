import { expect, test } from "vitest";
import { runsLater } from "../src/runs-later.ts";

test.for([
  [".husky/pre-commit", "git hook"],
  ["scripts/pre-push.sh", "git hook"],
  ["lefthook.yml", "git hook"],
  ["docs/sample/HEAD", "git settings"],
  [".gitlab-ci.yml", "CI"],
  [".github", "CI"],
  [".mcp.json", "agent settings"],
  ["pkg/agents.md", "agent settings"],
  [".vscode/tasks.json", "editor settings"],
  [".envrc", "shell settings"],
  [".cargo/config.toml", "install script or settings"],
  [".github/ISSUE_TEMPLATE/bug.md", null],
  ["src/head/index.ts", null],
  ["src/my-package.json", null],
  ["xenvrc", null],
] as const)("%s is flagged as %s", ([path, reason]) => {
  expect(runsLater(path, null)).toBe(reason);
});
