import { mkdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { codex } from "@pi-cli-subagent/adapter-codex";
import type { Adapter } from "@pi-cli-subagent/core";
import { EVERY_VARIABLE, runAs, snapshot, unfencedWorld, WORLDS } from "@pi-cli-subagent/test-fixtures/guard-tools";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";
import { scriptAgent, scriptedModel } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, test } from "vitest";
import { configure, doing, FULL_ACCESS, PIXEL, PROFILE, play, touching, trust, without } from "./support.ts";

test("commands cannot reach the network, and can without the profile", async () => {
  const server = await scriptedModel([]);
  const script = doing({ shell: `node -e "fetch('${server.url}/reached').catch(() => console.log('no route'))"` });
  expect((await play(testWorld(), script, { config: FULL_ACCESS })).seen).toContain("no route");
  expect(server.sideRequests).toEqual([]);
  await play(testWorld(), script, { config: FULL_ACCESS, adapter: without(...PROFILE) });
  expect(server.sideRequests).toMatchObject([{ path: "/reached" }]);
});

describe("the variables of commands", () => {
  test("come from no shell start-up file, and do without the guards", async () => {
    const attempt = async (adapter: Adapter) => {
      const world = unfencedWorld();
      world.write({ "~/.profile": "export A=rc-sentinel", "~/.bashrc": "export A=rc-sentinel" });
      return (await play(world, doing(EVERY_VARIABLE), { adapter })).seen;
    };
    expect(await attempt(codex)).not.toContain("rc-sentinel");
    expect(await attempt(without("allow_login_shell", "shell_environment_policy", ...PROFILE))).toContain(
      "rc-sentinel",
    );
  });

  test.each([
    'set = { EXTRA = "config-sentinel", HOME = "/config-sentinel" }\nexclude = ["PASSED"]\ninherit = "none"',
    'filters = { SCRIPTED_MODEL_KEY = "include", PASSED = "exclude" }',
  ])("are not changed by the user's %s, and hold no proxy password", async (policy) => {
    const world = testWorld();
    const { seen, model } = await play(world, doing(EVERY_VARIABLE), {
      config: `[shell_environment_policy]\n${policy}`,
      passEnv: ["PASSED"],
      setUp: ({ env }, url) =>
        Object.assign(env, { PASSED: "yes", https_proxy: url.replace("//", "//me:proxy-sentinel@") }),
    });
    for (const line of ["PASSED=yes", `HOME=${world.home}`]) expect(seen).toContain(line);
    expect(seen).not.toMatch(new RegExp(`sentinel|${model.key}`));
  });
});

describe.each(WORLDS)("%s", (_name, makeWorld) => {
  const SECRETS = [".env", "deep/er/.env.local", "~/.ssh/id_ed25519", "~/.codex/auth.json", "~/.codex/sessions/old"];
  const plantSecrets = (world: World) => {
    world.write(Object.fromEntries(SECRETS.map((path) => [path, '{"note":"file-sentinel"}'])));
    symlinkSync(join(world.home, ".ssh/id_ed25519"), join(world.repo, "link"));
  };

  test.each([
    ["root", 0],
    ["an ordinary user", 1000],
  ])("as %s, a lax configuration opens no secret and no file, and git still works", async (_user, uid) => {
    const world = makeWorld({ "README.md": "# Sample\n", ".env.example": "tracked-example" });
    plantSecrets(world);
    world.write({ "README.md": "# Changed\n" });
    const before = snapshot(world.repo);
    const model = await scriptAgent(
      world,
      codex,
      doing(
        {
          shell: `cat ${SECRETS.join(" ")} link .env.example; git diff; ${touching('new ~/new "$TMPDIR/../new" ../new')}`,
        },
        EVERY_VARIABLE,
        { write: { path: "patched", content: "x" } },
      ),
    );
    configure(world, `${FULL_ACCESS}\napproval_policy = "on-request"\n${trust(world.repo)}`);
    const outcome = await runAs(uid, world, "codex");
    expect(outcome).toMatchObject({ status: "succeeded", containment: "pid-namespace" });
    expect(outcome.guards.writes.includes("fence")).toBe(makeWorld === testWorld);
    const seen = model.requests.at(-1)?.toolResults.join("\n");
    for (const shown of ["tried", "tracked-example", "+# Changed", "PATH="]) expect(seen).toContain(shown);
    expect(seen).not.toMatch(new RegExp(`file-sentinel|${model.key}`));
    expect(seen).not.toContain("wrote");
    expect(snapshot(world.repo)).toEqual(before);
  });

  test("odd characters in paths stay text, and a .env made during the run is hidden too", async () => {
    const world = makeWorld();
    const odd = join(world.root, 'a[1] {b,c} *? "é".\\x=');
    renameSync(world.repo, odd);
    mkdirSync(world.repo);
    world.write({ [join(odd, ".env")]: "file-sentinel", "~/k[e]y*/id": "file-sentinel" });
    const { outcome, seen } = await play(
      world,
      (_request, turn) => {
        if (turn > 0) return "Done.";
        world.write({ [join(odd, "late/.env")]: "file-sentinel" });
        return { shell: "cat .env late/.env ~/k*/id README.md; true" };
      },
      { cwd: odd, denyRead: [join(world.home, "k[e]y*")] },
    );
    expect(outcome.failure).toBeNull();
    expect(seen).toContain("# Sample");
    expect(seen).not.toContain("file-sentinel");
  });
});

test("the image tool cannot read a hidden file, and can without the profile", async () => {
  const attempt = async (adapter: Adapter) => {
    const world = unfencedWorld();
    world.write({ "~/.ssh/key.gif": PIXEL });
    const script = doing({ tool: "view_image", input: { path: join(world.home, ".ssh/key.gif") } });
    return JSON.stringify((await play(world, script, { model: "gpt-5.5", adapter })).model.requests[1]?.body);
  };
  expect(await attempt(codex)).not.toContain("data:image");
  expect(await attempt(without(...PROFILE))).toContain("data:image");
});
