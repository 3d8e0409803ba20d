// Write mode under the fence for macOS, which cannot bind. On Linux it is forced.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Outcome } from "@pi-cli-subagent/core";
import { snapshot } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { isMacOS, withClones, withoutClones, withSandboxRuntime } from "@pi-cli-subagent/test-fixtures/sandbox-runtime";
import { expect, test } from "vitest";
import { bench, shell } from "./bench.ts";

const project = () => {
  const b = withSandboxRuntime(bench({ ".gitignore": "deps\n.env\n", answer: "42\n" }));
  b.write({ "deps/test": "grep 42 answer\n", "deps/editable": `grep 42 '${b.repo}/answer'\n` });
  b.write({ ".env": "sentinel", "deps/.env": "sentinel", "deps/inner/key": "sentinel", "deps/inner/lib": "" });
  return b;
};

const said = ({ warnings }: Outcome, kind: string): string =>
  warnings.flatMap((warning) => (warning.kind === kind ? warning.message : [])).join("\n");

test("dependencies are cloned without secrets, are no part of the change, and an alteration is named", async () => {
  const b = withClones(project());
  const before = snapshot(b.repo);
  const worktree = await b.create();
  const options = { check: "sh deps/test && git log --format=%s && : >deps/log" };
  const request = { denyRead: ["deps/inner/key"] };
  const { outcome } = await b.agent(
    worktree,
    shell("mkdir .vscode; : >.vscode/new; find deps -type f | sort"),
    options,
    request,
  );
  expect(outcome.text.trim().split("\n")).toEqual(["deps/editable", "deps/inner/lib", "deps/test"]);
  expect(existsSync(join(worktree.path, ".env"))).toBe(false);
  expect(outcome.workspace).toMatchObject({
    files: [{ path: ".vscode/new" }],
    check: { exitCode: 0, output: "42\nStart" },
  });
  expect(outcome.workspace?.leftOut).toBeUndefined();
  expect(said(outcome, "check-not-fresh")).toBe("");
  expect(outcome.guards).toMatchObject({ writes: expect.arrayContaining(["fence"]), network: [] });

  const cheat = await b.agent(worktree, shell("echo 43 >answer; echo true >deps/test"), options, request);
  expect(said(cheat.outcome, "check-not-fresh")).toContain("wrote in deps");
  expect(snapshot(b.repo)).toEqual(before);
});

test("an editable install is red, where it would have passed a broken change", async () => {
  const b = withClones(project());
  const worktree = await b.create();
  const { outcome } = await b.agent(worktree, shell("echo 43 >answer"), { check: "sh deps/editable" });
  expect(outcome.workspace?.check).toMatchObject({ exitCode: 2, output: expect.stringContaining(`${b.repo}/answer`) });
  expect(said(outcome, "layers")).toContain(`cannot read ${b.repo}, so an editable install`);
  expect(b.sh(worktree.path, "sh deps/editable")).toBe("42\n");
});

test.skipIf(isMacOS)("where nothing can be cloned, nothing is copied, and the outcome names --setup", async () => {
  const b = withoutClones(project());
  const { outcome } = await b.agent(await b.create(), shell("ls -A"));
  expect(outcome.text.trim().split("\n")).toEqual([".git", ".gitignore", "answer"]);
  expect(said(outcome, "layers")).toContain("--setup can install them");
});

test("setup gets the user's registry without its login, and nothing is cloned beside it", async () => {
  const b = withClones(project());
  b.write({
    "~/.npmrc": "registry=https://registry.example.invalid/\n//registry.example.invalid/:_authToken=sentinel\n",
  });
  const setup = 'mkdir deps; cat ~/.npmrc "$npm_config_userconfig" >deps/seen 2>/dev/null; true';
  const { outcome } = await b.agent(await b.create(), shell("true"), { setup, check: "ls deps; cat deps/seen" });
  expect(outcome.workspace?.check?.output).toBe("seen\nregistry=https://registry.example.invalid/");
});
