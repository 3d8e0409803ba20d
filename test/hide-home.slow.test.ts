// The real CLIs, installed under a hidden home folder, against a scripted model.
import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { PROJECT_ROOT, type World } from "@pi-cli-subagent/test-fixtures/make-world";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";

/** Copies a pinned CLI and the packages beside it to where `npm install --global --prefix ~/.local` puts them. */
const install = (world: World, name: string, from: string, main: string): void => {
  const modules = join(realpathSync(join(PROJECT_ROOT, "test-fixtures/clis/node_modules", from)), "../..");
  const [target, link] = [join(world.home, ".local/lib/node_modules"), join(world.home, ".local/bin", name)];
  for (const folder of [target, dirname(link)]) mkdirSync(folder, { recursive: true });
  execFileSync("cp", ["-RL", "--reflink=auto", `${modules}/.`, target]);
  symlinkSync(relative(dirname(link), join(target, from, main)), link);
};

const FILES = [".env", ".env.test", "master.key", ".npmrc", ".claude/settings.local.json"];
/** In a script, since Claude Code refuses a command line that names a hidden file. */
const READ = `cat ${FILES.join(" ")} ~/letter ~/data/a; grep -rh word.[a-z] ~/.codex ~/.claude; true`;

it("an installed CLI runs, resumes and checks with the home folder hidden", { timeout: 600_000 }, async () => {
  const world = testWorld({ ".gitignore": FILES.join("\n"), "read.sh": READ });
  install(world, "codex", "@openai/codex", "bin/codex.js");
  install(world, "claude", "@anthropic-ai/claude-code", "bin/claude.exe");
  world.env.PATH = `${world.home}/.local/bin:${dirname(process.execPath)}:/usr/bin:/bin`;
  const cwd = join(world.home, "code/shop");
  world.git("clone", "-q", ".", cwd);
  world.write({
    ...Object.fromEntries(FILES.map((name) => [join(cwd, name), '{"a": "word-secret"}\n'])),
    [join(cwd, ".env.test")]: "word-tests\n",
    [join(cwd, ".npmrc")]: "tag=word-setting\n_authToken=word-token\n",
    "~/letter": "word-letter\n",
    "~/data/a": "word-data\n",
  });
  const results: string[] = [];
  for (const adapter of [codex, claude]) {
    let isAsking = false;
    await scriptAgent(world, adapter, ({ toolResults, prompt }) => {
      isAsking = !isAsking;
      if (isAsking) return { shell: "sh read.sh" };
      results.push(`${toolResults.at(-1)}`);
      return prompt.includes("findings") ? { data: { summary: "Read.", findings: [] } } : "Done.";
    });
  }
  const words = (text: string): ReadonlyArray<string> => text.match(/word-[a-z]+/g) ?? [];
  const call = async (...args: string[]) => {
    const { code, lines, stdout, stderr } = await cli(world, [...args, "--json"], { cwd });
    expect(code, stdout + stderr).toBe(0);
    return { outcomes: lines(), seen: results.splice(0).map(words) };
  };
  const flags = ["--hide-home", "--allow-read", "~/data", "--allow-read", ".env.test"];
  const shown = ["word-tests", "word-setting", "word-data"];

  const first = await call(
    "implement",
    "codex,claude",
    "Read.",
    ...flags,
    "--setup",
    "! cat ~/letter",
    "--check",
    "sh read.sh",
  );
  expect(first.seen).toEqual([shown, shown]);
  for (const { id, workspace, warnings } of first.outcomes) {
    expect([words(`${workspace?.check?.output}`), workspace?.files, warnings]).toEqual([shown, [], []]);
    expect((await call("resume", id, "Again.")).seen).toEqual([shown]);
  }
  execFileSync("sh", ["-c", "echo staged > new && git add new"], { cwd, env: world.env });
  expect((await call("review", "codex,claude", "--staged", ...flags)).seen).toEqual([shown, shown]);

  // Each vendor's conversations now hold those words, and are hidden without the flag too.
  const plain = ["word-setting", "word-letter", "word-data"];
  expect((await call("run", "codex,claude", "Read.")).seen).toEqual([plain, plain]);
});
