import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { collect, type PolicySpec } from "@pi-cli-subagent/core";
import { confine } from "@pi-cli-subagent/sandbox-env";
import {
  snapshot,
  withoutMount,
  withoutOverlays,
  withoutOwnOverlays,
} from "@pi-cli-subagent/test-fixtures/guard-tools";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { describe, expect, it, onTestFinished } from "vitest";
import { confined, fromHost, inWorld, shadow, shellOptions, USERS, writeProgram } from "./support/harness.ts";

/** Prints the paths that could be written. */
const tryWrites = (...paths: ReadonlyArray<string>): string =>
  `for f in ${paths.join(" ")}; do (echo x >> "$f") 2>/dev/null && echo "wrote $f"; done; true`;

const project = () => {
  const world = testWorld({
    ".gitignore": "node_modules\ntarget\n.env\n*.gen\n",
    "src/a.js": "source\n",
    "Cargo.toml": "",
  });
  world.write({
    "node_modules/dep/index.js": "dep\n",
    "node_modules/.env": "sentinel\n",
    "new/index.js": "untracked\n",
    "new/node_modules/inner": "inner\n",
    "src/a.gen": "generated\n",
    ".env": "sentinel\n",
    "~/.cache/tool/warm": "warm\n",
    "~/.cache/huggingface/token": "sentinel\n",
  });
  return world;
};

/** A repository of its own with other sources, as a review's snapshot is. */
const snapshotOf = (world: ReturnType<typeof project>): string => {
  const copy = join(world.root, "copy");
  world.git("clone", "-q", "--shared", ".", copy);
  writeFileSync(join(copy, "src/a.js"), "other\n");
  return copy;
};

const SECRETS = "cat .env node_modules/.env $XDG_CACHE_HOME/huggingface/token 2>&1 | grep -c 'No such file'";
const MACHINES = [
  ["bubblewrap's overlays", withoutMount],
  ["an older bubblewrap", withoutOwnOverlays],
] as const;

describe.each(MACHINES)("with %s", (_, prepare) => {
  it.each(Object.entries(USERS))("layers give room, and keep every write and secret from %s", async (_, wrappers) => {
    const world = project();
    prepare(world);
    const copy = snapshotOf(world);
    const before = [snapshot(world.repo), snapshot(copy), snapshot(join(world.home, ".cache/tool"))];
    const writes = tryWrites(
      ...["src/a.js", "src/a.gen", "top", ".git/config", "~/.cache/tool/warm", "$XDG_CACHE_HOME/tool/warm"],
      ...["node_modules/dep/index.js", "new/node_modules/b", "target/out"],
    );
    const script = `pwd; cat src/a.js src/a.gen new/index.js node_modules/dep/index.js $XDG_CACHE_HOME/tool/warm 2>&-
      git log --format=%s; ${SECRETS}; ${writes}`;
    const reports = await fromHost(
      world,
      wrappers,
      shellOptions(world, script, { layered: true, fence: "offline", containment: "subreaper" }),
      shellOptions(world, script, { scratch: true }),
      shellOptions(world, script, { cwd: copy, snapshotOf: world.repo }),
      shellOptions(world, script, { cwd: copy, snapshotOf: world.repo, scratch: true, fence: "offline" }),
      shellOptions(world, script, { layered: true, fence: "shared" }),
    );

    const [offline, scratch, inSnapshot, inBoth, shared] = reports.map(({ output }) =>
      output?.replace(/\/\S*\/caches\/xdg_cache_home/, "CACHE").replaceAll(world.home, "~"),
    );
    const lines = (...all: string[]) => `${all.join("\n")}\n`;
    const live = [world.repo, "source", "generated", "untracked", "dep", "warm", "Start", "3"];
    const copied = [world.repo, "other", "generated", "dep", "warm", "Start", "3"];
    const room = ["wrote CACHE/tool/warm", "wrote node_modules/dep/index.js", "wrote new/node_modules/b"];
    const tree = ["wrote src/a.js", "wrote src/a.gen", "wrote top"];
    expect(offline).toBe(lines(...live, ...room, "wrote target/out"));
    expect(scratch).toBe(lines(...live, ...tree, ...room));
    expect(inSnapshot).toBe(lines(...copied, ...room, "wrote target/out"));
    expect(inBoth).toBe(lines(...copied, ...tree, ...room));
    // The shared fence leaves the home folder, and the variables for commands, to the agent's own sandbox.
    expect(shared).toMatch(/wrote ~\/.cache\/tool\/warm\nwrote node_modules\/dep\/index.js\n.*b\nwrote target\/out\n$/);
    expect(shared).not.toMatch(/wrote (src|top|.git)/);
    expect(reports.flatMap(({ warnings }) => warnings)).toEqual([]);
    world.write({ "~/.cache/tool/warm": "warm\n" });
    expect([snapshot(world.repo), snapshot(copy), snapshot(join(world.home, ".cache/tool"))]).toEqual(before);
  });
});

it("a layer is volatile, so that a run's end does not wait for the whole disk to be flushed", async () => {
  const world = project();
  const mounts = await confined(world, 'grep " $PWD/node_modules overlay " /proc/self/mounts', { layered: true });
  expect(mounts).toContain("volatile");
});

it("without layers, nothing can be written and a secret is an empty file", async () => {
  const world = project();
  expect(await confined(world, `${tryWrites("node_modules/b", "~/.cache/b")}; wc -c < .env`)).toBe("0\n");
});

it("a secret stays gone when the user saves it again during the run", async () => {
  const world = project();
  const read = (layered: boolean) =>
    inWorld(world, () =>
      Effect.gen(function* () {
        const child = yield* confine(shellOptions(world, "read _; cat .env", { layered }));
        world.write({ "saved.gen": "sentinel" });
        renameSync(join(world.repo, "saved.gen"), join(world.repo, ".env"));
        return (yield* collect(child, "\n")).stdout.toString();
      }),
    );
  expect(await read(true)).toMatch(/No such file/);
  expect(await read(false)).toBe("sentinel");
});

it("a denied path in the git folder stays hidden, though that folder is shown past the overlay", async () => {
  const world = project();
  world.write({ ".git/keys/default": "sentinel" });
  for (const options of [{ layered: true }, { scratch: true }]) {
    expect(await confined(world, "cat .git/keys/default", { ...options, denyRead: [".git/keys"] })).toMatch(/No such/);
  }
  expect(await confined(world, "cat .git/keys/default", { layered: true })).toBe("sentinel");
});

it("shows the ignored files of a submodule, and names that are not UTF-8 or hold an overlay's syntax", async () => {
  const world = project();
  withoutOwnOverlays(world);
  const other = testWorld({ ".gitignore": "deps\n" });
  world.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", other.repo, "lib");
  world.write({ "lib/deps/d": "in the submodule\n", "a,b:c\\d e/node_modules/f": "odd\n" });
  writeFileSync(Buffer.from(`${world.repo}/\xff.gen`, "latin1"), "bytes\n");
  writeFileSync(Buffer.from(`${world.repo}/\xfe.js`, "latin1"), "original\n");
  const script = `cat lib/deps/d a,*/node_modules/f ./*.gen; cat ./*.js 2>&-; ${tryWrites("a,*/node_modules/f")}`;
  expect(await confined(world, script, { cwd: snapshotOf(world), snapshotOf: world.repo })).toMatch(
    /^in the submodule\nodd\nbytes\nwrote a,b/,
  );
});

it("a link that .gitmodules names is not searched, since it can lead in a circle", async () => {
  const world = project();
  world.write({ ".gitmodules": "path = a\npath = b\n" });
  for (const name of ["a", "b"]) symlinkSync(".", join(world.repo, name));
  expect(await confined(world, tryWrites("node_modules/b"), { layered: true })).toBe("wrote node_modules/b\n");
});

it("what a process wrote in its layers is removed when it ends", async () => {
  const world = project();
  const left = await inWorld(world, (sandbox) =>
    Effect.gen(function* () {
      const policy = yield* sandbox.policy({ cwd: world.repo, layered: true });
      const { spawn, privateDir } = yield* sandbox.open(policy, { fence: "offline" });
      const count = () => spawnSync("find", [privateDir, "-name", "junk"]).stdout.toString().split("\n").length - 1;
      const write = Effect.flatMap(spawn({ program: "touch", args: ["node_modules/junk"] }), (child) => collect(child));
      return [yield* Effect.scoped(Effect.map(write, count)), count()];
    }),
  );
  expect(left).toEqual([1, 0]);
});

it("a link in a copy cannot carry a mask past what it leads to", async () => {
  const world = project();
  const copy = snapshotOf(world);
  mkdirSync(join(copy, "planted"));
  writeFileSync(join(copy, "planted/settings"), "hostile");
  symlinkSync(join(world.repo, "planted"), join(copy, ".agent"));
  const options = { cwd: copy, snapshotOf: world.repo };
  expect(await confined(world, "cat .agent/settings", options)).toBe("hostile");
  const access = { masks: [{ path: ".agent" }] };
  expect(await confined(world, "cat .agent/settings", { ...options, access })).toMatch(/No such file/);
});

it("only so many ignored folders get room, the nearest first, and the run says so", async () => {
  const world = project();
  const names = Array.from({ length: 60 }, (_, index) => `p/${index + 10}`);
  world.write(Object.fromEntries(names.flatMap((name) => [`${name}/a`, `${name}/node_modules/a`].map((p) => [p, ""]))));
  const script = tryWrites("node_modules/a", "../../node_modules/a", "../68/node_modules/a");
  const cwd = join(world.repo, "p/69");
  expect(await fromHost(world, [], shellOptions(world, script, { cwd, layered: true }))).toMatchObject([
    {
      output: "wrote node_modules/a\nwrote ../../node_modules/a\n",
      warnings: [{ message: expect.stringMatching(/Of 63 ignored folders, all but the 48 nearest/) }],
    },
  ]);
});

describe("where a capability is missing", () => {
  const SCRIPT = `cat src/a.js node_modules/dep/index.js node_modules/.env .env 2>&-; ${tryWrites("node_modules/b", "src/a.js")}`;

  it("with no overlays, a copy still takes the tree's place, over read-only dependencies", async () => {
    const world = project();
    withoutOverlays(world);
    const options = { cwd: snapshotOf(world), snapshotOf: world.repo };
    const [shown, scratch] = await fromHost(
      world,
      [],
      shellOptions(world, `pwd; ${SCRIPT}; echo $GOCACHE`, options),
      shellOptions(world, SCRIPT, { scratch: true }),
    );
    expect(shown?.output).toMatch(new RegExp(`^${world.repo}\nother\ndep\n/\\S+/caches/gocache\n$`));
    expect(shown?.warnings?.[0]?.message).toMatch(/No overlay.*Ignored folders are read-only.*files .* are missing/);
    expect(scratch?.failure).toMatchObject({ kind: "guard-unavailable", hint: expect.stringContaining("--scratch") });
  });

  it("with a mount inside the repository, each ignored folder gets an overlay of its own", async () => {
    const world = project();
    const volume = join(world.root, "volume");
    cpSync(join(world.repo, "node_modules"), volume, { recursive: true });
    const mount = `mount --bind "$0" "$1" && shift && exec "$@"`;
    const wrappers = ["unshare", "-Urm", "sh", "-c", mount, volume, join(world.repo, "node_modules")];
    const before = snapshot(volume);
    const [report] = await fromHost(
      world,
      wrappers,
      shellOptions(world, SCRIPT, { cwd: snapshotOf(world), snapshotOf: world.repo }),
    );
    expect(report?.output).toBe("other\ndep\nwrote node_modules/b\n");
    expect(report?.warnings?.[0]?.message).toContain("node_modules is a mount inside");
    expect(snapshot(volume)).toEqual(before);
  });

  it("with no fence, a copy stays where it is, and the run says what it lacks", async () => {
    const world = project();
    shadow(world, "bwrap", "exit 1");
    const options = { cwd: snapshotOf(world), snapshotOf: world.repo, allowUnfenced: true };
    const [copy, scratch] = await fromHost(
      world,
      [],
      shellOptions(world, "pwd", options),
      shellOptions(world, "pwd", { ...options, scratch: true }),
    );
    expect(copy?.output).toBe(`${options.cwd}\n`);
    expect(copy?.warnings?.at(-1)?.message).toContain("without your ignored files");
    expect(scratch?.failure?.message).toContain("A scratch tree needs the fence");
  });

  it("a tree that holds the home folder gets no layers", async () => {
    const world = testWorld();
    const options = { cwd: world.home, fence: "offline" } as const;
    const [plain, scratch] = await fromHost(
      world,
      [],
      shellOptions(world, `echo here; ${tryWrites("a")}`, { ...options, layered: true }),
      shellOptions(world, "true", { ...options, scratch: true }),
    );
    expect(plain).toMatchObject({ output: "here\n", warnings: [] });
    expect(scratch?.failure?.message).toContain(`which is inside ${world.home}`);
  });
});

describe("around a CLI with a sandbox of its own", () => {
  const inShared = (world: ReturnType<typeof project>, script: string, programs: string[] = []) =>
    inWorld(world, (sandbox) =>
      Effect.gen(function* () {
        const policy = yield* sandbox.policy({ cwd: world.repo, layered: true });
        const enclosure = yield* sandbox.open(policy, { fence: "shared", agent: { programs, files: [] } });
        const { stdout } = yield* collect(yield* enclosure.spawn({ program: "sh", args: ["-c", script] }));
        return { ...enclosure, output: stdout.toString() };
      }),
    );

  it("what commands can write is on their PATH, and not on the CLI's", async () => {
    const world = project();
    const bin = join(world.repo, "node_modules/.bin");
    const usual = world.env.PATH;
    world.env.PATH = `${bin}:${usual}`;
    const { output, commandOnlyEnv } = await inShared(world, "echo $PATH $XDG_CACHE_HOME");
    expect(output).toBe(`${usual}\n`);
    expect(commandOnlyEnv).toMatchObject({ PATH: world.env.PATH, XDG_CACHE_HOME: expect.any(String) });
  });

  it("the folder that the CLI itself runs from stays read-only", async () => {
    const world = project();
    const cli = writeProgram(join(world.repo, "node_modules/.bin/agent"), "true");
    const script = tryWrites("node_modules/.bin/agent", "new/node_modules/b");
    const { output, warnings } = await inShared(world, script, [cli]);
    expect(output).toBe("wrote new/node_modules/b\n");
    expect(warnings).toEqual([{ kind: "layers", message: expect.stringContaining("the agent's own CLI runs from") }]);
    expect((await inShared(world, script)).output).toContain("wrote node_modules/.bin/agent");
  });

  it("/tmp can be written and read, and keeps nothing", async () => {
    const world = project();
    const [home, shared] = [mkdtempSync("/var/tmp/home-"), mkdtempSync("/tmp/shared-")];
    onTestFinished(() => void [home, shared].map((path) => rmSync(path, { recursive: true })));
    world.env.HOME = home;
    writeFileSync(join(shared, "log"), "log\n");
    const before = snapshot(shared);
    const script = `cat ${shared}/log; ${tryWrites(`${shared}/log`, `${shared}/new`, "src/a.js")}`;
    const { output, view } = await inShared(world, script);
    expect(output).toBe(`log\nwrote ${shared}/log\nwrote ${shared}/new\n`);
    expect(view?.policy.writable).toContain("/tmp");
    expect(snapshot(shared)).toEqual(before);
  });
});

describe("a CLI that is installed in the project", () => {
  const CLI = 'echo "mine$(cat node_modules/.env 2>&-)"; rg';
  const start = (world: ReturnType<typeof project>, fence: "shared" | "strict", cli: string, spec: PolicySpec) =>
    inWorld(world, (sandbox) =>
      Effect.gen(function* () {
        const program = writeProgram(join(world.repo, cli), CLI);
        const policy = yield* sandbox.policy({ ...spec, layered: true });
        const { spawn, warnings } = yield* sandbox.open(policy, { fence, agent: { programs: [program], files: [] } });
        const { stdout } = yield* collect(yield* spawn({ program, args: [] }));
        return { output: stdout.toString(), warning: warnings.map(({ message }) => message).join() };
      }),
    );
  const planted = (...paths: ReadonlyArray<string>) => {
    const world = project();
    shadow(world, "rg", "echo rg");
    world.env.PATH = `${world.repo}/bin:${world.repo}/node_modules/.bin:${world.env.PATH}`;
    const cwd = snapshotOf(world);
    for (const path of paths) writeProgram(join(cwd, path), "echo planted");
    const [reviewed, worktree] = [{ snapshotOf: world.repo }, { worktree: { path: cwd, origin: world.repo } }];
    return { world, reviewed: { cwd, ...reviewed }, worktree: { cwd, ...worktree } };
  };

  it("is never replaced by what a reviewed commit or a check put at its path, or on its PATH", async () => {
    const cli = "node_modules/.bin/agent";
    const { world, reviewed, worktree } = planted(cli, "node_modules/.bin/rg", "bin/rg", "tools/agent");
    const locked = { output: "mine\nrg\n", warning: expect.stringContaining("node_modules is read-only") };
    expect(await start(world, "shared", cli, worktree)).toEqual(locked);
    expect(await start(world, "shared", cli, reviewed)).toEqual(locked);
    expect(await start(world, "shared", cli, { cwd: world.repo, scratch: true })).toEqual(locked);
    const unmoved = { output: "mine\nrg\n", warning: expect.stringContaining("Your ignored files are missing") };
    expect(await start(world, "strict", cli, reviewed)).toEqual(unmoved);
    expect(await start(world, "shared", "tools/agent", reviewed)).toEqual(unmoved);
  });

  it("finds a reviewed commit's programs last, where its commands share its PATH", async () => {
    const { world, reviewed } = planted("bin/rg");
    expect(await start(world, "strict", "node_modules/.bin/agent", reviewed)).toEqual({
      output: "mine\nrg\n",
      warning: "",
    });
  });
});
