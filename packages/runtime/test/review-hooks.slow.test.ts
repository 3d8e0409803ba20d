import { execFile } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { shellWord } from "@pi-cli-subagent/system";
import { built } from "@pi-cli-subagent/test-fixtures/builds";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { expect, it } from "vitest";
import { runsWorld } from "./runs-support.ts";

/** A reviewer that objects to each file in `src` that holds "bad". */
const REVIEWER =
  script(`const bad = fs.readdirSync("src").filter((name) => fs.readFileSync("src/" + name, "utf8").includes("bad"));
  const findings = bad.map((name) => ({ file: "src/" + name, line: 1, severity: "high", title: "Bad", detail: "" }));
  await done(JSON.stringify({ summary: "", findings }))`);

const hooked = (hooks) => {
  const world = runsWorld({}, { "src/a.js": "one\n", "src/b.js": "one\n" });
  const folder = join(world.root, "hooks");
  const command = [process.execPath, built("cli"), "review", "stand-in", "--json", "--focus", REVIEWER].map(shellWord);
  const output = join(world.root, "output");
  for (const [name, body] of Object.entries(hooks)) {
    world.write({ [join(folder, name)]: `#!/bin/sh\nreview() { ${command.join(" ")} "$@" > ${output}; }\n${body}\n` });
    chmodSync(join(folder, name), 0o755);
  }
  world.write({ "~/.gitconfig": `[user]\nname=T\nemail=t@example.invalid\n[core]\nhooksPath=${folder}\n` });
  const passes = (line) =>
    new Promise((resolve) =>
      execFile("sh", ["-c", line], { cwd: world.repo, env: world.env }, (error) => resolve(!error)),
    );
  return { ...world, passes, report: () => JSON.parse(readFileSync(output, "utf8")) };
};
const GATE = "review --staged --fail-on high";
const filesOf = ({ subject, findings }) => [subject.files.map(({ path }) => path), findings.map(({ file }) => file)];

it.each([
  ["-a", "echo bad > src/a.js; git commit -am x"],
  ["of one path", "echo bad > src/b.js; git add .; echo bad > src/a.js; git commit -m x src/a.js"],
  ["--amend -a, from a subfolder", "cd src; echo bad > a.js; git commit -a --amend -m x"],
  ["-a in a linked worktree", "git worktree add ../linked; cd ../linked/src; echo bad > a.js; git commit -am x"],
  [
    "-a with its git folder elsewhere",
    "mv .git ../g; cd src; echo bad > a.js; git --git-dir=../../g --work-tree=.. commit -am x",
  ],
  [
    "of a merge",
    "git switch -c side; echo bad > src/a.js; git commit -nam x; git switch main; git merge --no-ff -m x side",
  ],
])("stops a commit %s", async (_, line) => {
  const world = hooked({ "pre-commit": GATE, "pre-merge-commit": GATE });
  expect(await world.passes(line)).toBe(false);
  expect(filesOf(world.report())).toEqual([["src/a.js"], ["src/a.js"]]);
});

it("lets a good commit through from a hook that changes folder, though a bad file is staged", async () => {
  const world = hooked({ "pre-commit": `cd src; ${GATE}` });
  const edits = "echo bad > src/b.js; git add .; echo good > src/a.js";
  expect(await world.passes(`git worktree add ../linked; cd ../linked; ${edits}; git commit -m x src/a.js`)).toBe(true);
  expect(filesOf(world.report())).toEqual([["src/a.js"], []]);
});

it("reviews a commit in the background after its index has gone, and lists the run under its repository", async () => {
  const world = hooked({ "pre-commit": "review --staged --background" });
  expect(await world.passes("mv .git ../g; echo bad > src/a.js; git --git-dir=../g --work-tree=. commit -am x")).toBe(
    true,
  );
  expect(filesOf(await world.subagent.wait(world.report().groupId))).toEqual([["src/a.js"], ["src/a.js"]]);
  expect((await cli(world, ["list"])).stdout).toMatch(/ repo +Review of staged/);
});

it.each(["--bare", ""])("reviews a pushed commit that is still in quarantine (clone %s)", async (flag) => {
  const world = hooked({ "pre-receive": 'read old new ref; review --commit "$new" --fail-on high' });
  const line = `git clone ${flag} . ../server; echo bad > src/a.js; git commit -am x; git push ../server HEAD:refs/heads/x`;
  expect(await world.passes(line)).toBe(false);
  expect(filesOf(world.report())).toEqual([["src/a.js"], ["src/a.js"]]);
});

it("does not pass a change that is wholly left out, until its path is excluded", async () => {
  const world = runsWorld();
  world.write({ ".env": "SECRET" });
  const gate = ["review", "stand-in"];
  for (const flags of [["--fail-on", "high"], ["--background"]]) {
    expect(await cli(world, [...gate, ...flags])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("Not reviewed"),
    });
  }
  expect((await cli(world, [...gate, "--fail-on", "high", "--", ":!.env"])).code).toBe(0);
});
