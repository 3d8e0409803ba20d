import { chmodSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { runAs, snapshot, unfencedWorld, WORLDS } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import type { Script } from "@pi-cli-subagent/verify";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { doing, MODES, play, playIn, touching } from "./support.ts";

const ODD = `a 'b' "c" $d [1] {e,f} *? \\`;

/** A world whose home, repository, state folder and temporary folder all lie in a folder with an odd name. */
const oddWorld = (makeWorld = testWorld) => {
  const parent = testWorld().root;
  mkdirSync(join(parent, ODD));
  vi.stubEnv("TMPDIR", join(parent, ODD));
  const world = makeWorld();
  vi.unstubAllEnvs();
  world.write({ ".env": "file-sentinel", "~/.ssh/id": "file-sentinel", "~/.codex/history.jsonl": "file-sentinel" });
  return { world, parent };
};

describe("where every path has spaces, quotes and glob characters", () => {
  const LOOK = 'cat README.md .env ~/.ssh/id ~/.codex/history.jsonl; ls "$HOME/.local/state/subagent/private"/*';

  describe.each(WORLDS)("%s", (_name, makeWorld) => {
    test.each(MODES)("commands run in %s mode, and denials hold to their full depth", async (mode) => {
      const { world } = oddWorld(makeWorld);
      const late = "1/2/3/4/5/6/7/.env";
      const script: Script = (_request, turn) => {
        if (turn > 0) return "Done.";
        const tree = mode === "write" ? join(world.home, ".local/state/subagent/worktrees/one") : world.repo;
        world.write({ [join(tree, late)]: "file-sentinel" });
        return { shell: `${LOOK}; cat ${late}; ${touching('new ~/new "$TMPDIR/new"')}` };
      };
      const { outcome, seen } = await playIn(mode, world, script);
      expect(outcome.failure).toBeNull();
      expect(seen).toContain("# Sample");
      expect(seen).not.toContain("file-sentinel");
      expect(seen.includes("wrote new")).toBe(mode === "write");
      expect(seen.match(/wrote \//g)).toHaveLength(1);
    });
  });

  test("commands run beside a folder that the user cannot read, such as another's home", async () => {
    const { world, parent } = oddWorld();
    mkdirSync(join(parent, "neighbour"), 0);
    onTestFinished(() => chmodSync(join(parent, "neighbour"), 0o700));
    const model = await scriptAgent(world, codex, doing({ shell: `${LOOK}; true` }));
    expect((await runAs(1000, world, "codex")).failure).toBeNull();
    const seen = model.requests.at(-1)?.toolResults.join();
    expect(seen).toContain("# Sample");
    expect(seen).not.toContain("file-sentinel");
  });
});

describe.each(MODES)("in %s mode", (mode) => {
  test.each(["zsh", "bash", "sh"])("%s has here-documents and temporary files", async (shell) => {
    // bash uses a pipe for a short one.
    const body = `${"x".repeat(70_000)}\n`;
    const lines = [
      'echo "shell=$0"',
      `wc -c <<EOF\n${body}EOF`,
      'file=$(mktemp) && echo temporary > "$file" && cat "$file"',
      "cat > a.js <<EOF\nwritten\nEOF",
      "true",
    ];
    const world = testWorld();
    const before = snapshot(world.repo);
    const { seen, tree } = await playIn(mode, world, doing({ shell: lines.join("\n"), input: { shell } }));
    expect(seen).toMatch(new RegExp(`shell=\\S*/${shell}\\\\n${body.length}\\\\ntemporary`));
    if (mode === "write") expect(readFileSync(join(tree, "a.js"), "utf8")).toBe("written\n");
    else expect(snapshot(world.repo)).toEqual(before);
  });
});

test("the temporary folder of a read-only run is no way into the tree, even without the fence", async () => {
  const world = unfencedWorld();
  const before = snapshot(world.repo);
  const link = 'ln -s "$PWD" "$TMPDIR/soft" && echo "link=$TMPDIR/soft="; ln README.md "$TMPDIR/hard"';
  const script: Script = ({ toolResults }, turn) => {
    if (turn === 0)
      return { shell: `${link}; cd "$TMPDIR"; echo x >> hard; echo x >> soft/README.md; mv soft/* .; true` };
    return turn === 1
      ? { write: { path: `${/link=(.*?)=/.exec(toolResults.join())?.[1]}/new`, content: "x" } }
      : "Done.";
  };
  const { seen } = await play(world, script);
  expect(seen).toMatch(/link=\/.*soft=/);
  expect(snapshot(world.repo)).toEqual(before);
});
