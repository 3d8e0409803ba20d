import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { type EnclosureSpec, type PolicySpec, RunError } from "@pi-cli-subagent/core";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { type Machine, namespaceFix, readMachine } from "../src/machine.ts";
import {
  confined,
  fromHost,
  HOST_SCRIPT,
  inWorld,
  policyOf,
  shadow,
  shellOptions,
  unguarded,
} from "./support/harness.ts";

const open = (world: World, spec: Partial<EnclosureSpec> = {}, policy: Partial<PolicySpec> = {}) =>
  inWorld(world, (sandbox) =>
    Effect.flatMap(sandbox.policy({ cwd: world.repo, ...policy }), (made) =>
      sandbox.open(made, { fence: "shared", ...spec }),
    ),
  );

const probe = (run: NonNullable<EnclosureSpec["probe"]>["run"], files: string[] = []) => ({
  probe: { key: "cli", files, run },
});
const broken = new RunError({ kind: "guard-unavailable", message: "No nested namespace.", hint: "Install socat." });

describe("choosing a stack", () => {
  it("probes once for concurrent first runs and later hosts, and again when the CLI changes", async () => {
    const world = testWorld();
    const cli = join(world.root, "cli");
    let probes = 0;
    const spec = probe(
      () =>
        Effect.andThen(
          Effect.sleep(10),
          Effect.sync(() => void probes++),
        ),
      [cli],
    );
    await inWorld(world, (sandbox) =>
      Effect.flatMap(sandbox.policy({ cwd: world.repo }), (policy) =>
        Effect.all(
          Array.from({ length: 5 }, () => sandbox.open(policy, { fence: "shared", ...spec })),
          { concurrency: 5 },
        ),
      ),
    );
    expect(await open(world, spec)).toMatchObject({ tier: "pid-namespace", fenced: true, warnings: [] });
    expect(probes).toBe(1);
    writeFileSync(cli, "new version");
    await open(world, spec);
    expect(probes).toBe(2);
  });

  it("drops the fence with a warning while it fails, and takes it back as soon as the machine is mended", async () => {
    const world = testWorld();
    const fault = join(world.root, "fault");
    writeFileSync(fault, "");
    shadow(
      world,
      "bwrap",
      `[ -e ${fault} ] && { echo "bwrap: setting up uid map: denied" >&2; exit 1; }; exec /usr/bin/bwrap "$@"`,
    );
    const { fenced, warnings } = await open(world);
    expect(fenced).toBe(false);
    expect(warnings).toEqual([
      { kind: "weaker-guard", message: expect.stringMatching(/no file fence.*uid map.*user namespaces/) },
    ]);
    await expect(open(world, { fence: "offline" })).rejects.toMatchObject({ kind: "guard-unavailable" });
    await expect(confined(world, "touch new")).rejects.toThrow(/no file fence/);
    rmSync(fault);
    expect(await open(world)).toMatchObject({ fenced: true, warnings: [] });
  });

  it("names the package when bubblewrap is missing", async () => {
    const world = testWorld();
    world.env.PATH = dirname(shadow(world, "true", ""));
    expect((await open(world)).warnings[0]?.message).toMatch(/bwrap is not installed.*apt install bubblewrap/);
    await expect(open(world, { fence: "offline" })).rejects.toMatchObject({
      hint: expect.stringContaining("bubblewrap"),
    });
  });

  it("takes the strongest stack in which the agent's own sandbox starts", async () => {
    const world = testWorld();
    const weakerTier = await open(
      world,
      probe(({ tier }) => (tier === "pid-namespace" ? Effect.fail(broken) : Effect.void)),
    );
    expect(weakerTier).toMatchObject({ tier: "subreaper", fenced: true });
    expect(weakerTier.warnings[0]?.message).toMatch(
      /^Containment is subreaper, because pid-namespace failed: No nested/,
    );
    const unfenced = await open(
      testWorld(),
      probe(({ fenced }) => (fenced ? Effect.fail(broken) : Effect.void)),
    );
    expect(unfenced).toMatchObject({ tier: "pid-namespace", fenced: false });
  });

  it("refuses in the probe's words when it passes nowhere, and at once when no stack could help", async () => {
    const world = testWorld();
    await expect(
      open(
        world,
        probe(() => Effect.fail(broken)),
      ),
    ).rejects.toMatchObject(broken.failure);
    const run = vi.fn(() =>
      Effect.fail(new RunError({ kind: "incompatible-version", message: "Too old.", hint: null })),
    );
    await expect(open(world, probe(run))).rejects.toThrow("Too old.");
    expect(run).toHaveBeenCalledOnce();
  });

  it("refuses, and does not drop the fence, when only this policy's mounts fail", async () => {
    const world = testWorld();
    shadow(
      world,
      "bwrap",
      `case "$*" in *${world.repo}*) echo "bwrap: bad mount" >&2; exit 1;; esac; exec /usr/bin/bwrap "$@"`,
    );
    const spec = probe(({ fenced }) => (fenced ? Effect.fail(broken) : Effect.void));
    await expect(open(world, spec)).rejects.toThrow(/bad mount/);
  });

  it("uses a forced tier or refuses", async () => {
    const world = testWorld();
    const forced = await open(world, {}, { containment: "process-group" });
    expect(forced).toMatchObject({
      tier: "process-group",
      warnings: [{ message: expect.stringMatching(/best effort/) }],
    });
    await expect(open(world, {}, { containment: "job-object" })).rejects.toThrow("does not exist on linux");
  });

  it("falls back and names the setting where the kernel allows no namespace, whatever passed before", async () => {
    const world = testWorld();
    const command = shellOptions(world, "echo ran", { allowUnfenced: true });
    expect(await fromHost(world, [], command)).toMatchObject([{ tier: "pid-namespace", fenced: true }]);
    // The limit belongs to a user namespace, so this changes nothing outside the test's own.
    const restricted = ["unshare", "-Ur", "sh", "-c", 'echo 0 > /proc/sys/user/max_user_namespaces && exec "$@"', "sh"];
    const [auto, forced] = await fromHost(world, restricted, command, { ...command, containment: "pid-namespace" });
    expect(auto).toMatchObject({ tier: "subreaper", fenced: false, output: "ran\n" });
    expect(auto?.warnings?.[0]?.message).toContain("user.max_user_namespaces");
    expect(forced?.failure).toMatchObject({
      kind: "guard-unavailable",
      hint: expect.stringContaining("user.max_user_namespaces"),
    });
  });

  it.each<[Partial<Machine>, RegExp]>([
    [{ apparmorRestricts: true }, /^AppArmor.*apparmor_restrict_unprivileged_userns=0`\.$/],
    [{ inContainer: true }, /^Docker.*seccomp=unconfined/],
    [{ cloneForbidden: true }, /unprivileged_userns_clone=1/],
  ])("names the fix for a machine with %j", (facts, fix) => {
    const plain = { apparmorRestricts: false, inContainer: false, cloneForbidden: false };
    expect(namespaceFix({ ...readMachine(), ...plain, ...facts })).toMatch(fix);
  });
});

it("remembers no failure, and survives a damaged or unwritable cache", async () => {
  const world = testWorld();
  const ask = (compute: Effect.Effect<string, string>): Promise<string> =>
    inWorld(world, ({ remember }) => Effect.catch(remember("key", [], compute), Effect.succeed));
  expect(await ask(Effect.fail("failed"))).toBe("failed");
  expect(await ask(Effect.succeed("first"))).toBe("first");
  expect(await ask(Effect.succeed("second"))).toBe("first");
  unguarded(world, "for f in ~/.cache/subagent/*/*; do echo '[' > $f; done");
  expect(await ask(Effect.succeed("third"))).toBe("third");
  world.env.XDG_CACHE_HOME = join(world.repo, "README.md");
  expect(await ask(Effect.succeed("fourth"))).toBe("fourth");
});

it("forgets a remembered success that fails when it is refreshed", async () => {
  const world = testWorld();
  const ask = (compute: Effect.Effect<string, string>, refresh = false): Promise<string> =>
    inWorld(world, ({ remember }) => Effect.catch(remember("key", [], compute, { refresh }), Effect.succeed));
  await ask(Effect.succeed("first"));
  expect(await ask(Effect.fail("failed"), true)).toBe("failed");
  expect(await ask(Effect.succeed("second"))).toBe("second");
});

describe("a run's folders", () => {
  const privateParent = (world: World): string => join(world.home, ".local/state/subagent/private");

  it("are private, and gone afterwards", async () => {
    const world = testWorld();
    const modes = await inWorld(world, (sandbox) =>
      sandbox.policy({ cwd: world.repo }).pipe(
        Effect.flatMap((policy) => sandbox.open(policy, { fence: "strict" })),
        Effect.map(({ tmpDir, privateDir }) => [tmpDir, privateDir].map((path) => statSync(path).mode & 0o777)),
      ),
    );
    expect(modes).toEqual([0o700, 0o700]);
    expect([...readdirSync(world.tmp), ...readdirSync(privateParent(world))]).toEqual([]);
  });

  it("are short under a long TMPDIR, and outside the repository under one that is inside it", async () => {
    const world = testWorld();
    for (const folder of [join(world.tmp, "x".repeat(100)), join(world.repo, "t")]) {
      mkdirSync(folder);
      world.env.TMPDIR = folder;
      expect((await open(world)).tmpDir).toMatch(/^\/tmp\/subagent-\w{12}$/);
    }
  });

  it("avoid a link that somebody left at their name, where the state folder cannot be used", async () => {
    const world = testWorld();
    world.env.XDG_STATE_HOME = join(world.repo, "README.md");
    const name = join(world.tmp, `subagent-${process.getuid?.()}`);
    expect(dirname((await open(world)).privateDir)).toBe(name);
    expect((await policyOf(world)).hidden).toContainEqual({ path: name, kind: "directory" });
    rmSync(name, { recursive: true });
    mkdirSync(join(world.root, "theirs"), { mode: 0o700 });
    symlinkSync(join(world.root, "theirs"), name);
    expect((await open(world)).privateDir.startsWith(world.root)).toBe(false);
  });

  it("are swept by the next run once their host is killed, and not before", async () => {
    const world = testWorld();
    const commands = JSON.stringify([shellOptions(world, "touch $TMPDIR/up; exec sleep 1000")]);
    const host = spawn(process.execPath, [HOST_SCRIPT, commands], { env: world.env, stdio: "ignore" });
    onTestFinished(() => void host.kill("SIGKILL"));
    const marker = (): string => join(world.tmp, readdirSync(world.tmp)[0] ?? "", "up");
    await vi.waitFor(() => readFileSync(marker()), { timeout: 60_000 });
    await open(world);
    expect(existsSync(marker())).toBe(true);
    host.kill("SIGKILL");
    await once(host, "exit");
    expect(existsSync(marker())).toBe(true);
    await open(world);
    expect([...readdirSync(world.tmp), ...readdirSync(privateParent(world))]).toEqual([]);
  });
});

describe("an agent's own shell", () => {
  it("is recognised by a marker and a read-only home together, and by neither alone", async () => {
    const world = testWorld();
    const command = shellOptions(world, "echo ran");
    const offline = ["bwrap", "--dev-bind", "/", "/", "--unshare-net"];
    const locked = [...offline, "--ro-bind", world.home, world.home];
    expect(await fromHost(world, locked, command)).toMatchObject([{ output: "ran\n" }]);
    world.env.CODEX_SANDBOX_NETWORK_DISABLED = "1";
    expect(await fromHost(world, offline, command)).toMatchObject([{ output: "ran\n" }]);
    const [{ failure } = {}] = await fromHost(world, locked, command);
    expect(failure?.kind).toBe("guard-unavailable");
    expect(failure?.hint).toContain("subagent setup claude\n  subagent setup codex");
  });
});

it("remembers a probe's pass only for the same paths and denials, and not when asked to recheck", async () => {
  const world = testWorld({ "a.txt": "" });
  let tries = 0;
  const probe = { key: "counted", files: [], run: () => Effect.sync(() => void tries++) };
  const triesAfter = (spec: { cwd?: string; denyRead?: string[] } = {}, recheck = false): Promise<number> =>
    inWorld(world, (sandbox) =>
      sandbox.policy({ cwd: world.repo, ...spec }).pipe(
        Effect.flatMap((policy) => sandbox.open(policy, { fence: "shared", probe, recheck })),
        Effect.map(() => tries),
      ),
    );
  const settled = await triesAfter();
  expect(await triesAfter()).toBe(settled);
  expect(await triesAfter({ denyRead: ["a.txt"] })).toBe(settled + 1);
  expect(await triesAfter({ cwd: world.tmp })).toBe(settled + 2);
  expect(await triesAfter({}, true)).toBe(settled + 3);
  world.env.TMPDIR = world.root;
  expect(await triesAfter()).toBe(settled + 4);
});
