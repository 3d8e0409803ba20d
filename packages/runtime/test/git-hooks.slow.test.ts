import { execFile } from "node:child_process";
import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { built } from "@pi-cli-subagent/test-fixtures/builds";
import { configure, STAND_IN_PLUGIN } from "@pi-cli-subagent/test-fixtures/cli";
import { PICKY_REVIEWER } from "@pi-cli-subagent/test-fixtures/hooks";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, it } from "vitest";

/** An amendment is known by its date, so each commit here gets its own. `save` commits past the hook. */
const HELPERS = `
  commit() { echo >> ~/clock; GIT_AUTHOR_DATE="$((1700000000 + $(wc -l < ~/clock))) +0000" git commit -qm x "$@"; }
  save() { echo "$2" > "$1"; git add "$1"; commit -n; }`;

/** A repository with no commit yet, and this hook. A line of shell gives what the hook decided and reviewed. */
const hooked = (name, args = '"$@"') => {
  const world = testWorld(null);
  configure(world, PICKY_REVIEWER);
  const [output, script] = [join(world.root, "output"), join(world.home, "hooks", name)];
  world.write({
    [script]: `#!/bin/sh\nexec "${process.execPath}" "${built("cli")}" hook ${name} --json ${args} > ${output}\n`,
    "~/.gitconfig": `[user]\nname=T\nemail=t@example.invalid\n[core]\nhooksPath=${join(world.home, "hooks")}\n`,
  });
  chmodSync(script, 0o755);
  const sh = (line) =>
    new Promise((resolve) => {
      rmSync(output, { force: true });
      execFile("sh", ["-ec", `${HELPERS}\n${line}`], { cwd: world.repo, env: world.env }, (error, _, stderr) => {
        const result = existsSync(output) ? JSON.parse(readFileSync(output, "utf8") || "{}") : {};
        const reviewed = result.reports?.map(
          ({ subject }) => `${subject.description}: ${subject.files.map(({ path }) => path).join(" ")}`,
        );
        resolve({ passed: !error, stderr, reviewed, ...result });
      });
    });
  return { ...world, sh };
};
const passed = (...reviewed) => ({ passed: true, status: "clean", reviewed });
const refused = (...reviewed) => ({ passed: false, status: "findings", reviewed });
const NOTHING_NEW = { passed: true, status: "skipped", reviewed: [] };

describe("git commit", () => {
  it("has the first commit, -a, a path, an amendment and an empty commit reviewed as they will be stored", async () => {
    const { sh } = hooked("pre-commit");
    expect(await sh("echo bad > a; git add a; echo fine > a; commit")).toMatchObject(refused("staged changes: a"));
    expect(await sh("echo minor > b; git add .; commit")).toMatchObject(passed("staged changes: a b"));
    expect(await sh("echo bad > a; commit -a")).toMatchObject(refused("staged changes: a"));
    expect(await sh("git add a; echo fine > b; commit b")).toMatchObject(passed("staged changes: b"));
    expect(await sh("commit -n; commit --allow-empty")).toMatchObject({ passed: true, status: "skipped" });
    const amend = "git commit --amend -m y";
    expect(await sh(`save c bad; ${amend}`)).toMatchObject({ passed: true, status: "skipped" });
    expect(await sh(`echo more > b; ${amend} -a`)).toMatchObject(refused("the amended commit: b c"));
    expect(await sh(`git checkout -q --orphan new; commit -n; ${amend} -a`)).toMatchObject(
      refused("the amended commit: a b c"),
    );
  });

  it("in a linked worktree is reviewed there, and gives the reviewer none of git's variables", async () => {
    const { sh } = hooked("pre-commit");
    const line = "mkdir src; save src/a one; git worktree add -q ../linked; echo bad > b; git add b; cd ../linked/src";
    const result = await sh(`${line}; echo bad > a; git -c core.abbrev=9 commit -am x`);
    expect(result).toMatchObject(refused("staged changes: src/a"));
    expect(result.reports[0].reviewers).toMatchObject([{ summary: "" }]);
  });

  it("of a merge answers for its resolution and for unpublished work, and not for what a remote has", async () => {
    const { sh } = hooked("pre-commit");
    const theirs = "git switch -qc side; save theirs bad; save a two; git update-ref refs/remotes/origin/side HEAD";
    const merge = "save local fine; git switch -q main; save a three; git merge side || git add a";
    expect(await sh(`save a one; ${theirs}; ${merge}; echo bad > a; commit -a`)).toMatchObject(
      refused("the staged merge: a local"),
    );
    expect(await sh("echo four > a; commit -a")).toMatchObject(passed("the staged merge: a local"));
  });

  it("of a merge without conflicts is reviewed from pre-merge-commit", async () => {
    const { sh } = hooked("pre-commit");
    const branches = "save a one; git switch -qc side; save theirs bad; git switch -q main; save b one";
    expect(await sh(`${branches}; mv ~/hooks/pre-commit ~/hooks/pre-merge-commit; git merge side`)).toMatchObject({
      passed: false,
      reviewed: [expect.stringMatching(/: theirs$/)],
    });
  });

  it("is refused when the review fails, when the settings are broken, and when more is staged meanwhile", async () => {
    const world = hooked("pre-commit");
    expect(await world.sh("save a one; echo crash > a; commit -a")).toMatchObject({ passed: false, status: "failed" });
    const stager = `import { execSync } from "node:child_process";
      export default { apiVersion: 1, name: "stager", observers: [{ onOutcome: () => void execSync("git add late") }] }`;
    world.write({ late: "bad\n", "~/stager.mjs": stager });
    configure(world, { ...PICKY_REVIEWER, plugins: [STAND_IN_PLUGIN, "~/stager.mjs"] });
    expect(await world.sh("echo two > a; git add a; commit")).toMatchObject({
      passed: false,
      message: expect.stringContaining("changed during the review"),
    });
    world.write({ "~/.config/subagent/config.json": "{" });
    expect(await world.sh("commit")).toMatchObject({
      passed: false,
      stderr: expect.stringMatching(/not valid JSON.*git commit --no-verify/s),
    });
  });
});

describe("git push", () => {
  const REMOTE = "git init -qb main --bare ../remote.git; git remote add origin ../remote.git";
  const START = `${REMOTE}; save old bad; git push -q --no-verify origin main`;

  it("has root commits, a new branch and a force push reviewed, whatever is checked out", async () => {
    const { sh } = hooked("pre-push");
    expect(await sh(`${REMOTE}; save a bad; save b one; git push origin main`)).toMatchObject(
      refused("2 commits for main, from the first: a b"),
    );
    const branch = "git push -q --no-verify origin main; git switch -qc side; save c one; save d one; git switch -q -";
    expect(await sh(`${branch}; save e bad; echo bad > b; git push origin side`)).toMatchObject(
      passed("2 commits for side: c d"),
    );
    const rewrite = "git switch -qf side; git reset -q --hard HEAD~; save f bad";
    expect(await sh(`${rewrite}; git push -f origin "HEAD@{0 seconds ago}:side"`)).toMatchObject(
      refused("1 commit for side: f"),
    );
    expect(await sh("git push origin main~:main")).toMatchObject(NOTHING_NEW);
  });

  it("of several refs has each commit reviewed once and each branch as it will stand, and passes deletions", async () => {
    const { sh, git } = hooked("pre-push", 'stand-in "$@"');
    const stack = "git switch -qc one; save a bad; git switch -qc two; save a fine; save b one; git tag -am x v1";
    const tags = "git switch -qd main; save c one; git tag v2; save d one; git tag -am x v3; git tag key HEAD:old";
    expect(await sh(`${START}; ${stack}; ${tags}; git push origin two one --tags`)).toMatchObject(
      refused("1 commit for one: a", "2 commits for two: a b", "2 commits for tag v3: c d"),
    );
    expect(git("ls-remote", "origin").trim().split("\n")).toHaveLength(2);
    expect(await sh("git push -q --no-verify origin two; git push origin v1 key :two")).toMatchObject(NOTHING_NEW);
  });

  it("leaves out the remote's own commits that were merged in, but not what the merge itself adds", async () => {
    const { sh } = hooked("pre-push");
    const side = "git switch -qc side; save pushed bad; git switch -q main; save theirs bad";
    const merge = "git push -q --no-verify origin main side; git switch -q side; git merge -q --no-commit main";
    expect(await sh(`${START}; ${side}; ${merge}; save evil bad; save mine one; git push origin side`)).toMatchObject(
      refused("2 commits for side: evil mine"),
    );
  });

  it("copes with a remote tip that was never fetched, a stale tracking ref and a URL", async () => {
    const { sh } = hooked("pre-push");
    const other = "(git clone -q ../remote.git ../other; cd ../other; save theirs bad; git push -q --no-verify)";
    expect(await sh(`${START}; ${other}; save a one; git push -f origin main`)).toMatchObject(
      passed("1 commit for main: a"),
    );
    expect(await sh("save b one; git push ../remote.git main:new")).toMatchObject(passed("1 commit for new: b"));
    const whole = refused("3 commits for main, from the first: a b old");
    expect(await sh('git init -q --bare "../a b"; git push "../a b" main')).toMatchObject(whole);
    expect(await sh('git remote set-url origin "../a b"; git push origin main')).toMatchObject(whole);
  });

  it("needs none of git's arguments, takes --base, and stops at the first review that fails", async () => {
    const { sh } = hooked("pre-push", "--base trusted");
    const branches = "save b bad; git branch trusted; save c crash; git switch -qc side; save d one";
    expect(await sh(`${START}; ${branches}; git push origin side main`)).toMatchObject({
      passed: false,
      status: "failed",
      reviewed: ["1 commit for main: c"],
      message: expect.stringContaining("git push --no-verify"),
    });
  });
});
