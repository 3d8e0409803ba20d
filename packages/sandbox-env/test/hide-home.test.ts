import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";
import { confined, inWorld, policyOf, shadow, unguarded, writeProgram } from "./support/harness.ts";

/** A user whose project, programs and private files are all under the home folder. */
const user = () => {
  const world = testWorld();
  const at = (name: string): string => join(world.home, name);
  world.write({
    "~/letter.txt": "sentinel\n",
    "~/code/other/source.js": "sentinel\n",
    "~/code/other/.git/HEAD": "",
    "~/.local/share/notes/a": "sentinel\n",
    "~/.local/state/subagent/worktrees/other/a": "sentinel\n",
    "~/.cache/mail/a": "sentinel\n",
    "~/.cache/go-build/a": "cached\n",
    "~/.cargo/credentials.toml": "sentinel\n",
    "~/go/src/private/a.go": "sentinel\n",
    "~/data/table.csv": "allowed\n",
    "~/data/.env": "sentinel\n",
    "~/dotfiles/git": "[include]\npath = ~/.gitconfig.local\n",
    "~/dotfiles/diary": "sentinel\n",
    "~/.gitconfig.local": "[user]\nname = Ada\n[github]\ntoken = sentinel\n",
    "~/opt/lang-1.0/lib/word": "installed\n",
    "~/global/node_modules/dependency/word": "linked\n",
  });
  writeProgram(at("opt/lang-1.0/bin/lang"), 'cat "$(dirname "$0")/../lib/word"');
  writeProgram(at("global/node_modules/tool/cli"), "cat ~/global/node_modules/dependency/word");
  writeProgram(at("code/other/bin/own"), "echo own");
  mkdirSync(at(".local/bin"));
  symlinkSync("lang-1.0", at("opt/current"));
  symlinkSync("../../global/node_modules/tool/cli", at(".local/bin/tool"));
  symlinkSync("dotfiles/git", at(".gitconfig"));
  const folders = ["opt/current/bin", ".local/bin", "code/other/bin", ""].map(at);
  Object.assign(world.env, { PATH: [...folders, world.env.PATH].join(":"), PYTHONUSERBASE: at(".local") });
  world.git("clone", "-q", ".", at("code/borrowed"));
  world.git("clone", "-q", "--shared", at("code/borrowed"), at("code/shop"));
  return { world, at, cwd: at("code/shop") };
};

const SEARCH = 'grep -Rl sentinel ~ $XDG_CACHE_HOME 2>/dev/null | sed "s|$HOME/||"';

it.each(["shared", "strict", "offline"] as const)(
  "the %s fence shows only the repository, the toolchains and the allowed paths",
  async (fence) => {
    const { world, cwd } = user();
    const script = `${SEARCH}; lang; tool; own; git config user.name; git show HEAD:README.md; cat ~/data/table.csv
      cat \${XDG_CACHE_HOME:-~/.cache}/go-build/a; touch ~/data/new ~/.cargo/new 2>&1 | grep -c Read-only`;
    const options = { cwd, fence, layered: true, allowRead: ["~/data", "~/.local/state"] };
    expect(await confined(world, script, { ...options, hideHome: true })).toBe(
      "installed\nlinked\nown\nAda\n# Sample\nallowed\ncached\n2\n",
    );
    const without = await confined(world, SEARCH, options);
    expect(without).toContain("letter.txt");
    expect(without).toContain(fence === "shared" ? ".cache/mail" : "xdg_cache_home/mail");
  },
);

it("no link in the repository chooses what is shown", async () => {
  const { world, at, cwd } = user();
  symlinkSync(at("dotfiles"), join(cwd, "scripts"));
  symlinkSync(at(".local/share/notes"), join(cwd, "fixtures"));
  world.env.PATH = `${cwd}/scripts:${world.env.PATH}`;
  expect(unguarded(world, SEARCH)).toContain("scripts/diary");
  expect(await confined(world, SEARCH, { cwd, hideHome: true, allowRead: ["fixtures"] })).toBe("");
});

it("a login that is kept behind a link can be read and written, and a replaced file is shown", async () => {
  const { world, at, cwd } = user();
  world.write({ "~/dotfiles/agent/auth.json": "login\n", "~/.npmrc": "sentinel" });
  symlinkSync("dotfiles/agent", at(".agent"));
  const masks = [{ path: at(".npmrc"), content: "registry\n" }];
  const access = { reveal: [at(".agent/auth.json")], writable: [at(".agent")], masks };
  const script = "cat ~/.agent/auth.json ~/.npmrc; echo kept > ~/.agent/session";
  expect(await confined(world, script, { cwd, hideHome: true, access })).toBe("login\nregistry\n");
  expect(unguarded(world, "cat ~/.agent/session")).toBe("kept\n");
});

it("an attachment is no way round it", async () => {
  const { world, at, cwd } = user();
  const policy = await policyOf(world, { cwd, hideHome: true, allowRead: ["~/data"] });
  const attach = (path: string) => inWorld(world, ({ read }) => read(policy, path, 100));
  await expect(attach(at("letter.txt"))).rejects.toThrow(/home folder is hidden/);
  expect([await attach(at("data/table.csv")), await attach("README.md")].join("")).toBe("allowed\n# Sample\n");
});

it("is refused where it would hide nothing, and where there is no fence", async () => {
  const world = testWorld();
  for (const spec of [{ cwd: "~" }, { addDirs: [".."] }, { allowRead: ["~"] }]) {
    await expect(policyOf(world, { ...spec, hideHome: true })).rejects.toThrow(/would hide nothing/);
  }
  shadow(world, "bwrap", "exit 1");
  await expect(confined(world, "true", { hideHome: true, allowUnfenced: true })).rejects.toThrow(
    /hide the home folder/,
  );
});
