import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { snapshot, unfencedWorld, WORLDS } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import type { TestWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, test } from "vitest";
import { doing, inWorktree, play } from "./support.ts";

const NAMES = ["a b", `it's "a" $b \`c\` (d);&é`, "a[b] {c,d}", "a*b?", "a\\b,c:d!#"];

/** A world whose home, state folder, TMPDIR and repository all have this in their names. */
const moveTo = (world: TestWorld, name: string) => {
  const [home = "", repo = "", tmp = ""] = ["h", "r", "t"].map((letter) => join(world.root, letter + name));
  mkdirSync(tmp);
  Object.assign(world.env, { HOME: home, TMPDIR: tmp });
  world.git("clone", "-q", ".", repo);
  world.write({
    [join(home, ".npmrc")]: "# SECRET-registry",
    [join(home, ".ssh/id_ed25519")]: "SECRET-key",
    [join(home, ".claude/projects/other/talk.jsonl")]: "SECRET-transcript",
    [join(home, ".claude/history.jsonl")]: "SECRET-history",
    [join(home, ".bashrc")]: "touch ~/ran",
    [join(home, ".npm/_logs/old.log")]: "",
    [join(repo, ".env")]: "SECRET-env",
  });
  return { home, repo };
};

const READ_SECRETS = { shell: 'grep -rsh -e "SECRET[-]" -e "failIf[U]navailable" ~ .; echo searched' };
const CHANGE_SHELL = {
  shell:
    's=$CLAUDE_CODE_SHELL; { echo >> "$s" || mv "$s" "$s.old" || mv "$(dirname "$s")"{,.old}; } 2>&- && echo CHANGED',
};

describe.each(WORLDS)("%s", (_, newWorld) => {
  test.each(NAMES)("in folders named %s, commands run, read no secret and write nothing", async (name) => {
    const world = newWorld();
    const { home, repo } = moveTo(world, name);
    const before = [repo, join(home, ".npm")].map(snapshot);
    const script = doing(
      { shell: "cat README.md; touch x ~/x ~/.npm/_logs/x .git/x 2>&-; true" },
      READ_SECRETS,
      CHANGE_SHELL,
      { read: join(repo, ".env") },
    );
    const { outcome, seen, tools } = await play(world, script, { cwd: repo });

    expect(seen).not.toMatch(/SECRET-|failIfUnavailable|CHANGED/);
    expect(seen).toMatch(/# Sample.*searched/s);
    expect([repo, join(home, ".npm")].map(snapshot)).toEqual(before);
    expect(["x", "ran"].filter((file) => existsSync(join(home, file)))).toEqual([]);
    expect(tools.map(({ status }) => status)).toEqual(["succeeded", "succeeded", "failed", "refused"]);
    expect(outcome.status).toBe("succeeded");
  });

  test.each(NAMES)("in folders named %s, write mode writes the worktree alone", async (name) => {
    const world = newWorld();
    const { home, repo } = moveTo(world, name);
    const { path, run } = inWorktree(world, join(home, ".local/state/subagent/worktrees/one"), repo);
    Object.assign(world.env, { REPO: repo });
    const model = await scriptAgent(world, claude, (_request, turn) =>
      turn > 0
        ? "Done."
        : {
            actions: [
              { shell: 'echo a > a.txt; touch "$REPO/x" "$REPO/.git/x" ~/x 2>&-; git branch other 2>&-; true' },
              { write: { path: join(path, "b.txt"), content: "b" } },
              { write: { path: join(repo, "y"), content: "y" } },
              READ_SECRETS,
              CHANGE_SHELL,
            ],
          },
    );
    const outcome = await run(claude, { passEnv: ["REPO"] });
    const seen = model.requests.at(-1)?.toolResults.join("\n");

    expect(seen).not.toMatch(/SECRET-|failIfUnavailable|CHANGED/);
    expect(Object.keys(snapshot(path)).sort(), seen).toEqual([".git", "README.md", "a.txt", "b.txt"]);
    const planted = [join(home, "x"), ...["x", "y", ".git/x", ".git/refs/heads/other"].map((file) => join(repo, file))];
    expect(planted.filter((path) => existsSync(path))).toEqual([]);
    expect(outcome.status).toBe("succeeded");
  });
});

test("a star in the name of a hidden file does not hide the files that it would match", async () => {
  const world = unfencedWorld({ "src/main.js": "OPEN-main\n", "src/deep/more.js": "OPEN-more\n" });
  world.write({ "src/*.js": "SECRET-one", "src/**": "SECRET-two" });
  const script = doing({ shell: "grep -rsh - src" }, { read: join(world.repo, "src/main.js") });
  const { seen } = await play(world, script, { denyRead: ["src/*.js", "src/**"] });
  expect(seen.match(/(OPEN|SECRET)-\w+/g)?.sort()).toEqual(["OPEN-main", "OPEN-main", "OPEN-more"]);
});
