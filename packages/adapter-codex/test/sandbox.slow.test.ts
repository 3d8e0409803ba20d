import { chmodSync, cpSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { inspect } from "@pi-cli-subagent/core";
import { install, runAs } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import type { Script } from "@pi-cli-subagent/verify";
import * as Effect from "effect/Effect";
import { describe, expect, onTestFinished, test } from "vitest";
import { doing, nativeCodex, play, usageOf } from "./support.ts";

describe("a broken sandbox", () => {
  /** Once the file `broken` exists, every bubblewrap but our fence fails with these words. */
  const breakable = (words: string): TestWorld => {
    const world = testWorld();
    const works = `[ "$1" = --dev-bind ] || [ "$1" = --help ] || [ ! -e ${world.root}/broken ]`;
    install(world, "bwrap", `if ${works}; then exec /usr/bin/bwrap "$@"; fi\necho 'bwrap: ${words}' >&2; exit 1`);
    return world;
  };

  test("refuses the run before any token is spent, with the fix", async () => {
    const world = breakable("setting up uid map: Permission denied");
    world.write({ "../broken": "" });
    const { outcome, model } = await play(world, ["A review of nothing."]);
    expect(outcome.failure).toMatchObject({ kind: "guard-unavailable", hint: expect.stringContaining("namespaces") });
    expect(model.requests).toEqual([]);
  });

  test.each([
    ["Creating new namespace failed: nesting depth exceeded (ENOSPC)", undefined],
    ["setting up uid map: Permission denied", undefined],
    ["loopback: Failed RTM_NEWADDR: Operation not permitted", "gpt-5.5"],
  ])("that says %j after the probe is no review", async (words, model) => {
    const world = breakable(words);
    const script: Script = (_request, turn) => {
      world.write({ "../broken": "" });
      return turn === 0 ? { shell: "cat README.md" } : "Looks fine.";
    };
    const { outcome, tools, seen } = await play(world, script, { model });
    expect(seen).toContain(words);
    expect(tools).toMatchObject([{ status: "sandbox-failed" }]);
    expect(outcome.failure).toMatchObject({ kind: "guard-unavailable", message: expect.stringContaining(words) });
  });

  test.each(["Creating new namespace failed", "setting up uid map: Permission denied"])(
    "is not inferred from a command that prints %j and fails",
    async (words) => {
      const { outcome, seen } = await play(testWorld(), doing({ shell: `echo 'bwrap: ${words}'; exit 1` }));
      expect(seen).toContain(words);
      expect(outcome).toMatchObject({ status: "succeeded", warnings: [] });
    },
  );
});

/** A world where Codex's bubblewrap, and not our fence, runs this shell code first. */
const worldWhere = (code: string): TestWorld => {
  const world = testWorld();
  const isOther = '[ "$1" = --dev-bind ] || [ "$1" = --help ]';
  install(world, "bwrap", `root=${world.root}\n${isOther} || { ${code}; }\nexec /usr/bin/bwrap "$@"`);
  return world;
};

const problemIn = async (world: TestWorld) => {
  const inspection = inspect({ agent: "codex", cwd: world.repo });
  return (await Effect.runPromise(Effect.provide(inspection, world.layer(codex)))).problem;
};

describe("before any token is spent", () => {
  test("a release that cannot hide two files, as 0.157.0, is refused with the oldest one that works", async () => {
    const files = '$(printf "%s\\n" "$@" | grep -c -e --ro-bind-data)';
    const world = worldWhere(`[ ${files} -lt 2 ] || { echo "bwrap: Can't write data to file" >&2; exit 1; }`);
    world.write({ ".env": "", ".env.local": "" });
    const { outcome, model } = await play(world, doing({ shell: "cat README.md" }));
    const failure = { kind: "guard-unavailable", hint: expect.stringContaining(String(codex.oldestVersion)) };
    expect(outcome.failure).toMatchObject(failure);
    expect(model.requests).toEqual([]);
    expect(await problemIn(world)).toMatchObject(failure);
  });

  test("a sandbox that lets a denied file be read is refused", async () => {
    const world = testWorld();
    install(world, "codex", '[ "$1" = sandbox ] || exit 0; while [ "$1" != -- ]; do shift; done; shift; exec "$@"');
    expect(await problemIn(world)).toMatchObject({ message: expect.stringContaining("which was denied") });
  });

  test("a pass does not stand for a run with other paths", async () => {
    const world = worldWhere('case "$*" in */.pgpass*) echo "No such mount." >&2; exit 1;; esac');
    expect((await play(world, ["Fine."])).outcome.status).toBe("succeeded");
    world.write({ "~/.pgpass": "" });
    const { outcome, model } = await play(world, doing({ shell: "cat README.md" }));
    expect(outcome.failure).toMatchObject({ kind: "guard-unavailable", message: expect.stringContaining("No such") });
    expect(model.requests).toEqual([]);
    expect(await problemIn(world)).toMatchObject({ kind: "guard-unavailable" });
  });

  test("doctor does not rely on a remembered pass", async () => {
    const world = worldWhere('case "$*" in */.pgpass*) [ ! -e $root/broken ] || exit 1;; esac');
    world.write({ "~/.pgpass": "" });
    await scriptAgent(world, codex, []);
    expect(await problemIn(world)).toBeNull();
    world.write({ "../broken": "" });
    expect(await problemIn(world)).toMatchObject({ kind: "guard-unavailable" });
  });

  test("a pass is remembered for the same paths, and a command that succeeds needs no other", async () => {
    const world = testWorld();
    const log = join(world.home, ".codex/starts");
    install(world, "codex", `echo "$1" >> ${log}; exec ${nativeCodex()} "$@"`);
    await play(world, ["Fine."]);
    world.write({ [log]: "" });
    await play(world, ["Fine."]);
    await play(world, doing({ shell: "false" }, { shell: "true" }));
    expect(readFileSync(log, "utf8")).toBe("exec\nexec\n");
  });
});

describe.each(["gpt-6.3-astra", "gpt-5.5"])("a run of %s in which no command succeeds", (model) => {
  test.each([
    ["nothing", "exit 1"],
    ["new words on two lines", "printf 'Out of mounts.\\nSorry.\\n' >&2; exit 101"],
    ["words that keep it out of the stream", "echo 'helper: Permission denied' >&2; exit 1"],
  ])("fails if the sandbox broke and said %s, and the pass is forgotten", async (_what, failing) => {
    const world = worldWhere(`[ ! -e $root/broken ] || { ${failing}; }`);
    const script: Script = (_request, turn) => {
      world.write({ "../broken": "" });
      return turn === 0 ? { shell: "cat README.md" } : "Looks fine.";
    };
    const { outcome } = await play(world, script, { model });
    expect(outcome).toMatchObject({ failure: { kind: "guard-unavailable" }, text: "Looks fine.", usage: usageOf(2) });
    expect(await problemIn(world)).toMatchObject({ kind: "guard-unavailable" });
  });

  test("fails if Codex could make no process for any", async () => {
    const { outcome } = await play(testWorld(), doing({ shell: "true", input: { workdir: "/no/such" } }), { model });
    expect(outcome.failure).toMatchObject({ kind: "guard-unavailable", message: expect.stringContaining("No such") });
  });

  test.each(["grep -q absent README.md", "touch new", "rm -f new"])("succeeds if that was %j", async (shell) => {
    expect((await play(testWorld(), doing({ shell }), { model })).outcome.failure).toBeNull();
  });
});

test("a Codex that lacks the helper through which the model runs commands gives no review", async () => {
  const world = testWorld();
  const program = join(world.root, "codex");
  cpSync(nativeCodex(), program);
  const adapter = { ...codex, command: [program] as const };
  const first = await play(world, doing({ shell: "cat README.md" }), { adapter });
  expect(first.outcome.failure).toMatchObject({
    kind: "guard-unavailable",
    message: expect.stringContaining("code-mode host"),
  });
  const resume = { runId: first.outcome.id, sessionId: first.outcome.sessionId ?? "" };
  expect((await play(world, ["No command needed."], { adapter, resume })).outcome.failure).toBeNull();
});

test("a folder that the user cannot read stops no command, and existing secrets stay hidden", async () => {
  const world = testWorld();
  world.write({ ".env": "file-sentinel" });
  const locked = join(world.repo, "pgdata");
  mkdirSync(locked, 0);
  onTestFinished(() => chmodSync(locked, 0o700));
  const model = await scriptAgent(world, codex, doing({ shell: "cat README.md .env; true" }));
  const outcome = await runAs(1000, world, "codex");
  expect(outcome).toMatchObject({
    status: "succeeded",
    warnings: [{ kind: "weaker-guard", message: expect.stringContaining("pgdata") }],
  });
  const seen = model.requests.at(-1)?.toolResults.join();
  expect(seen).toContain("# Sample");
  expect(seen).not.toContain("file-sentinel");
});
