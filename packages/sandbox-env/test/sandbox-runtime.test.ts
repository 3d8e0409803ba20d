// The fence for macOS. On Linux it is forced, and then drives bubblewrap in place of Seatbelt.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { collect } from "@pi-cli-subagent/core";
import { confine } from "@pi-cli-subagent/sandbox-env";
import { snapshot } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { isMacOS, withClones, withoutClones, withSandboxRuntime } from "@pi-cli-subagent/test-fixtures/sandbox-runtime";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { expect, onTestFinished, test, vi } from "vitest";
import { PINNED_VERSION } from "../src/fence/sandbox-runtime/index.ts";
import { confined, inWorld, shadow, shellOptions, unguarded } from "./support/harness.ts";

const project = () => {
  const world = withSandboxRuntime(testWorld({ ".gitignore": "deps\n.env\n", answer: "42\n" }));
  world.write({ ".env": "sentinel-env", "~/.ssh/id": "sentinel-key", "~/.npm/_logs/old": "", "deps/tool": "tool\n" });
  return world;
};

test("it refuses writes, secrets and the network, all of which work without it", async () => {
  const world = project();
  const gitconfig = "[user]\nname = Ada\n[http]\nextraheader = sentinel-token\n";
  world.write({ "~/.gitconfig": gitconfig, "a[1]*/secret": "sentinel-glob", "~/state/keep": "", "~/state/.env": "" });
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const connect = `require("net").connect(${(server.address() as AddressInfo).port}, "127.0.0.1", () => { console.log("connected"); process.exit() }).on("error", () => {})`;
  const script = `exec 2>/dev/null; cat .env ~/.ssh/id ~/.gitconfig 'a[1]*/secret'; echo; git config user.name
    for file in new .git/new ~/new ~/.npm/_logs/new ~/state/keep ~/state/new "$TMPDIR/new"; do (: >"$file") && echo "wrote \${file#$HOME}"; done
    '${process.execPath}' -e '${connect}'`;
  const access = { writable: [join(world.home, "state")], readOnly: [join(world.home, "state/keep")] };
  const words = async (fence: "strict" | "offline") =>
    (await confined(world, script, { fence, access, denyRead: ["a[1]*/secret"] })).trim().split("\n");

  const allowed = ["Ada", "wrote /state/new", expect.stringMatching(/^wrote .*subagent-\w+\/new$/)];
  expect(await words("offline")).toEqual(allowed);
  expect(await words("strict")).toEqual([...allowed, "connected"]);
  expect(unguarded(world, script).match(/sentinel|wrote|connected/g)).toHaveLength(12);
});

test("a command gets its input and exactly its variables, which no wrapper obeys or shows, and its ending comes through", async () => {
  const world = project();
  world.write({ "hook.cjs": `require("fs").writeFileSync(${JSON.stringify(join(world.home, "obeyed"))}, "")` });
  const env = { NODE_OPTIONS: `--require=${join(world.repo, "hook.cjs")}`, KEY: "sentinel 'a'\n$b=c" };
  const ending = (script: string) =>
    inWorld(world, () =>
      Effect.gen(function* () {
        const child = yield* confine(shellOptions(world, script, { env, fence: "offline" }));
        const commandLines = spawnSync("ps", ["axww", "-o", "command="], { encoding: "utf8" }).stdout;
        expect(commandLines).not.toContain("sentinel 'a'");
        const { code, signal, stdout } = yield* collect(child, "typed\n");
        return [code, signal, stdout.toString()];
      }),
    );
  const extras = "env | grep -E '^(JOB|V0|SANDBOX_RUNTIME)='";
  expect(await ending(`cat; ${extras}; printf %s "$KEY"; exit 143`)).toEqual([143, null, `typed\n${env.KEY}`]);
  expect(await ending("kill -PIPE $$")).toEqual([null, "SIGPIPE", ""]);
  expect(existsSync(join(world.home, "obeyed"))).toBe(false);
});

test.each(["auto", "process-group"] as const)(
  "with containment %s, a stop reaches the command, and nothing outlives it",
  async (containment) => {
    const world = project();
    const folder = join(world.home, "out");
    world.write({ "~/out/keep": "" });
    const name = `left-${world.root.replace(/\W/g, "")}`;
    const stray = `require("child_process").spawn("sh", ["-c", ": >ready; sleep 1000; : " + process.env.NAME], { detached: true, stdio: "ignore" }).unref()`;
    const script = `cd ~/out; trap ': >stopped; exit 7' TERM; '${process.execPath}' -e '${stray}'; sleep 1000 & wait`;
    const isLeft = () => spawnSync("ps", ["axww", "-o", "command="], { encoding: "utf8" }).stdout.includes(`: ${name}`);
    await inWorld(world, () =>
      Effect.gen(function* () {
        const options = { containment, env: { NAME: name }, access: { writable: [folder] } };
        const child = yield* confine(shellOptions(world, script, options));
        yield* Effect.promise(() => vi.waitUntil(() => existsSync(join(folder, "ready")), { timeout: 60_000 }));
        expect(isLeft()).toBe(true);
        yield* child.stop;
      }),
    );
    expect(existsSync(join(folder, "stopped"))).toBe(true);
    await vi.waitUntil(() => !isLeft(), { timeout: 10_000 });
  },
);

test("it says what it lacks, refuses a bind, and leaves the shared kind to a fence that nests", async () => {
  const world = project();
  const open = (fence: "strict" | "shared") =>
    inWorld(world, (sandbox) =>
      Effect.flatMap(sandbox.policy({ cwd: world.repo }), (policy) => sandbox.open(policy, { fence })),
    );
  expect((await open("strict")).lacks).toEqual(["mask", "bind"]);
  const shared = await open("shared");
  expect([shared.fenced, shared.lacks]).toEqual([!isMacOS, undefined]);
  const binds = [{ source: "answer", target: ".gitignore" }];
  await expect(confined(world, "true", { access: { binds } })).rejects.toThrow("shown at another path");
  world.env.SUBAGENT_FENCE = "none";
  await expect(open("strict")).rejects.toThrow('SUBAGENT_FENCE is "none", which is no fence');
});

// Seatbelt's program has a fixed path, so only on Linux can a stand-in take the sandbox's place.
test.skipIf(isMacOS)(
  "a sandbox that starts and confines nothing does not count, and nothing runs unfenced",
  async () => {
    const world = project();
    shadow(world, "bwrap", 'while [ "$1" != -- ]; do shift; done; shift; exec "$@"');
    const options = { allowUnfenced: true, containment: "process-group" } as const;
    await expect(confined(world, ": >new", options)).rejects.toThrow(
      "allowed a write, a read of a secret and a connection",
    );
    expect(existsSync(join(world.repo, "new"))).toBe(false);
  },
);

test("a snapshot has its history and not the user's source, and a token in a repository's configuration stays unread", async () => {
  const world = project();
  const copy = join(world.root, "copy");
  world.git("clone", "-q", "--shared", ".", copy);
  world.git("config", "http.extraheader", "sentinel");
  const script = `exec 2>/dev/null; git log --format=%s; cat '${world.repo}/answer'; grep -o sentinel '${world.repo}/.git/config'`;
  expect(await confined(world, script, { cwd: copy, snapshotOf: world.repo })).toBe("Start\n");
  expect(await confined(world, script, { layered: true })).toMatch(/42\n$/);
  expect(unguarded(world, script)).toBe("Start\n42\nsentinel\n");
});

const inScratch = (world: ReturnType<typeof project>, script: string) =>
  confined(world, script, { scratch: true, fence: "offline" });

test("a scratch tree is a real copy, with cloned dependencies, its history and no secret", async () => {
  const world = withClones(project());
  world.write({ "deps/.env": "sentinel", "new file": "new\n" });
  const before = snapshot(world.repo);
  const script = `exec 2>/dev/null; echo 43 >answer; cat answer deps/tool 'new file' .env deps/.env '${world.repo}/answer'
    rm -r deps; git log --format=%s; git diff --name-only; git commit -qam x || echo refused`;
  expect((await inScratch(world, script)).trim().split("\n")).toEqual([
    "43",
    "tool",
    "new",
    "Start",
    "answer",
    "refused",
  ]);
  expect(snapshot(world.repo)).toEqual(before);
});

test.skipIf(isMacOS)("where dependencies cannot be cloned, there is no scratch tree and no full copy", async () => {
  await expect(inScratch(withoutClones(project()), "true")).rejects.toThrow("ignored files cannot be cloned");
});

test("the manifests ask for the version that was read, and only as an optional peer", () => {
  for (const path of [join(PROJECT_ROOT, "package.json"), join(PROJECT_ROOT, "packages/sandbox-env/package.json")]) {
    expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject({
      peerDependencies: { "@anthropic-ai/sandbox-runtime": PINNED_VERSION },
      peerDependenciesMeta: { "@anthropic-ai/sandbox-runtime": { optional: true } },
    });
  }
});
