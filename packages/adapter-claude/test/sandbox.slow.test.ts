import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { type Adapter, inspect } from "@pi-cli-subagent/core";
import { install } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { describe, expect, test } from "vitest";
import { doing, play, without } from "./support.ts";

const doctor = (world: TestWorld, adapter = claude) =>
  Effect.runPromise(Effect.provide(inspect({ agent: "claude", cwd: world.repo }), world.layer(adapter)));

/** Runs `act` before each start of bubblewrap. The CLI passes over a PATH entry in /tmp, so it gets this one by a mount. */
const withBwrap = (world: TestWorld, act: string): Adapter => {
  const real = join(world.root, "real-bwrap");
  copyFileSync("/usr/bin/bwrap", real);
  install(world, "bwrap", `${act}\nexec ${real} "$@"`);
  const mount = ["--ro-bind", join(world.root, "bin/bwrap"), "/usr/bin/bwrap"];
  return { ...claude, command: [real, "--dev-bind", "/", "/", ...mount, "claude"] };
};

/** After `restrict`, the sandbox allows no namespace inside it, as under Ubuntu's profile. */
const restrictable = (world: TestWorld) => {
  const flag = join(world.root, "restricted");
  const act = `case "$*" in *--unshare-net*) [ -e ${flag} ] && set -- --disable-userns "$@" ;; esac`;
  return { adapter: withBwrap(world, act), restrict: () => writeFileSync(flag, "") };
};

const NO_NESTING = { kind: "guard-unavailable", hint: expect.stringContaining("bwrap-userns-restrict") };

describe("where the sandbox starts and cannot nest", () => {
  test("doctor fails with the fix, and a run spends no token", async () => {
    const world = testWorld();
    restrictable(world).restrict();
    const { outcome, model } = await play(world, doing({ shell: "ls" }));
    expect(outcome.failure).toMatchObject(NO_NESTING);
    expect(model.requests).toEqual([]);
    expect((await doctor(world)).problem).toMatchObject(NO_NESTING);
  });

  test("after a remembered pass, the run still fails, and doctor tries again and forgets the pass", async () => {
    const world = testWorld();
    const { adapter, restrict } = restrictable(world);
    // The first run makes files in the home folder, which the policy then hides.
    await play(world, ["Done."], {}, adapter);
    expect((await play(world, doing({ shell: "ls" }), {}, adapter)).outcome.status).toBe("succeeded");
    restrict();
    const { outcome, tools } = await play(world, doing({ shell: "git diff" }, { shell: "ls" }), {}, adapter);
    expect(tools.map(({ status }) => status)).toEqual(["sandbox-failed", "sandbox-failed"]);
    expect(outcome.failure).toMatchObject({ kind: "guard-unavailable", hint: expect.stringContaining("doctor") });

    expect((await doctor(world, adapter)).problem).toMatchObject(NO_NESTING);
    expect((await play(world, ["Never asked."], {}, adapter)).model.requests).toEqual([]);
  });
});

describe("a command counts only if it was seen to start", () => {
  test.each([
    ["fails in words that we do not know", "echo Computer says no >&2; exit 127"],
    ["says nothing and exits 0", "exit 0"],
  ])("a sandbox that %s is guard-unavailable, also beside a call that is no command", async (_, act) => {
    const world = testWorld();
    const adapter = withBwrap(world, `case "$*" in *--new-session*) ${act} ;; esac`);
    const { outcome } = await play(
      world,
      doing({ tool: "Bash", input: {} }, { shell: "" }, { shell: "ls" }),
      {},
      adapter,
    );
    expect(outcome.failure?.kind).toBe("guard-unavailable");
  });

  test("a step of the set-up is not taken for the command, however it is quoted", async () => {
    const world = testWorld();
    // This step ends in no quote, and never starts the next one.
    const step = `SANDBOX_RUNTIME=1 exec "$CLAUDE_CODE_SHELL" -c "false && $CLAUDE_CODE_SHELL -c ls; echo bwrap: No.; exit 1"`;
    const adapter = withBwrap(world, `case "$*" in *--new-session*) ${step} ;; esac`);
    expect((await play(world, doing({ shell: "ls" }), {}, adapter)).outcome.failure?.kind).toBe("guard-unavailable");
  });

  test("commands that bubblewrap cannot start make the run guard-unavailable, whatever the model then says", async () => {
    const command = [
      "bwrap",
      ..."--dev-bind / / --unshare-user --disable-userns --uid 1000 claude".split(" "),
    ] as const;
    const { outcome, tools } = await play(
      testWorld(),
      doing({ shell: "git diff" }, { shell: "ls" }),
      {},
      { ...claude, command },
    );
    expect(tools.map(({ status }) => status)).toEqual(["sandbox-failed", "sandbox-failed"]);
    expect(outcome).toMatchObject({ text: "Done.", failure: { kind: "guard-unavailable" } });
  });

  test("a sandbox that cannot set itself up is guard-unavailable", async () => {
    const world = testWorld();
    const TMPDIR = join(world.tmp, "long".repeat(20));
    mkdirSync(TMPDIR);
    const twin = without({ launch: ({ env }) => ({ env: { ...env, TMPDIR } }) });
    const { outcome } = await play(world, doing({ shell: "git diff" }), {}, twin);
    expect(outcome.failure?.kind).toBe("guard-unavailable");
  });

  test("where no command can write its temporary folder, the outcome says that starts go unseen", async () => {
    const world = testWorld();
    const addDirs = [world.tmp, "/tmp", "/var/tmp"];
    const { outcome, seen } = await play(world, doing({ shell: "echo ran" }), { addDirs });
    expect(seen).toContain("ran");
    expect(outcome.status).toBe("succeeded");
    expect(outcome.warnings).toContainEqual({
      kind: "weaker-guard",
      message: expect.stringContaining("never started"),
    });
  });

  test("a command that only prints bubblewrap's words is an ordinary failure", async () => {
    const shell = "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1";
    const { outcome, tools } = await play(testWorld(), [{ shell }, { shell: "echo 'bwrap: No.'" }, { shell }, "Done."]);
    expect(tools.map(({ status }) => status)).toEqual(["failed", "succeeded", "failed"]);
    expect(outcome).toMatchObject({ status: "succeeded", warnings: [] });
  });
});
