import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { type AddressInfo, createServer, type ListenOptions, type Server } from "node:net";
import { join } from "node:path";
import { collect } from "@pi-cli-subagent/core";
import { confine } from "@pi-cli-subagent/sandbox-env";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  confined,
  fromHost,
  inWorld,
  shadow,
  shellOptions,
  USERS,
  unguarded,
  writeProgram,
} from "./support/harness.ts";

const KINDS = ["shared", "strict", "offline"] as const;

/** Prints the paths that could be written. */
const tryWrites = (...paths: ReadonlyArray<string>): string =>
  `for f in ${paths.join(" ")}; do (echo x >> "$f") 2>/dev/null && echo "$f"; done; true`;

const lines = (text: string | undefined): ReadonlyArray<string> => (text ?? "").split("\n").filter(Boolean);

const withSecrets = (): World => {
  const world = testWorld();
  world.write({ "~/.ssh/id": "sentinel", "~/.claude.json": "sentinel", "app/.env": "sentinel" });
  symlinkSync(join(world.home, ".ssh/id"), join(world.repo, "link"));
  return world;
};
const READ_SECRETS = "cat ~/.ssh/id ~/.claude.json app/.env link";

describe.each(Object.entries(USERS))("as %s", (_, wrappers) => {
  it("every fence refuses writes to the repository and hides secrets, and git still works", async () => {
    const world = withSecrets();
    world.write({ "README.md": "edited\n" });
    const writes = tryWrites("README.md", "new", ".git/config", ".git/hooks/pre-commit");
    const script = `${writes}; ${READ_SECRETS} 2>/dev/null; git diff --name-status`;
    const reports = await fromHost(world, wrappers, ...KINDS.map((fence) => shellOptions(world, script, { fence })));
    const expected = { output: "{}\nM\tREADME.md\n", tier: "pid-namespace", fenced: true, warnings: [] };
    expect(reports).toEqual(KINDS.map(() => expected));
    expect(unguarded(world, READ_SECRETS)).toBe("sentinel".repeat(4));
    expect(lines(unguarded(world, writes))).toHaveLength(4);
  });

  it("a strict fence cannot be unmounted, remounted or left through /proc", async () => {
    const world = withSecrets();
    const script = `umount app/.env; mount -o remount,rw,bind "$PWD"; unshare -Urm sh -c 'umount app/.env; cat app/.env'
      cat app/.env /proc/[0-9]*/root$PWD/app/.env; touch new; grep CapEff /proc/self/status`;
    const tiers = ["pid-namespace", "subreaper"] as const;
    const reports = await fromHost(
      world,
      wrappers,
      ...tiers.map((containment) => shellOptions(world, script, { containment })),
    );
    for (const { output } of reports) {
      expect(output).toMatch(/CapEff:\s0+\n/);
      expect(output).not.toContain("sentinel");
    }
    expect(existsSync(join(world.repo, "new"))).toBe(false);
  });

  it("folders that a command locked are still removed", async () => {
    const world = testWorld();
    const script = "cd $TMPDIR && mkdir -p a/b && touch a/b/c && chmod 0 a/b a && echo locked";
    expect(await fromHost(world, wrappers, shellOptions(world, script))).toMatchObject([{ output: "locked\n" }]);
    expect(readdirSync(world.tmp)).toEqual([]);
  });
});

it("root can unmount a mask in the shared fence, which is why that needs the agent's own sandbox", async () => {
  const world = withSecrets();
  const command = shellOptions(world, "umount app/.env; cat app/.env", { fence: "shared" });
  expect(await fromHost(world, USERS.root, command)).toMatchObject([{ output: "sentinel" }]);
});

it("a strict fence leaves only the temporary folder writable, and its /tmp is its own", async () => {
  const world = testWorld();
  const stray = `${world.root}-stray`;
  const written = await confined(world, tryWrites("~/x", "../x", "$TMPDIR/x", stray));
  expect(lines(written)).toEqual([expect.stringMatching(/subagent-\w+\/x$/), stray]);
  expect(existsSync(stray)).toBe(false);
});

it("a token in git's configuration is left out, and the rest still applies", async () => {
  const world = testWorld();
  world.write({ "../ci.config": "[http]\nextraheader = AUTHORIZATION: basic sentinel\n" });
  world.write({ "~/.gitconfig": '[user]\nname = Ada\n[url "https://sentinel@example.invalid/"]\ninsteadOf = x:\n' });
  world.git("remote", "add", "origin", "https://ada:sentinel@example.invalid/repo");
  world.git("config", "include.path", "../../ci.config");
  expect(unguarded(world, "git config --list").match(/sentinel/g)).toHaveLength(3);
  const seen = await confined(world, "git config --list", { fence: "shared" });
  expect(seen).not.toContain("sentinel");
  expect(lines(seen)).toEqual(
    expect.arrayContaining(["user.name=Ada", "remote.origin.url=https://example.invalid/repo"]),
  );
});

describe.each(["shared", "strict"] as const)("exceptions in a %s fence", (fence) => {
  it("open one session under the hidden records, and no other", async () => {
    const world = testWorld();
    const runs = join(world.home, ".local/state/subagent/runs");
    world.write({ [`${runs}/mine/session/a`]: "", [`${runs}/mine/request`]: "", [`${runs}/other/events`]: "" });
    const access = { writable: [`${runs}/mine/session`], readOnly: [`${runs}/other`] };
    const seen = await confined(world, `cd ${runs}; touch mine/session/b; find . -type f | sort`, { fence, access });
    expect(lines(seen)).toEqual(["./mine/session/a", "./mine/session/b"]);
    expect(existsSync(`${runs}/mine/session/b`)).toBe(true);
  });

  it("reveal one path and leave its neighbours hidden", async () => {
    const world = testWorld();
    world.write({ "~/.aws/config": "shown ", "~/.aws/credentials": "sentinel", "~/.netrc": "too" });
    const access = { reveal: [join(world.home, ".aws/config"), join(world.home, ".netrc")] };
    expect(await confined(world, "cat ~/.aws/* ~/.netrc", { fence, access })).toBe("shown too");
  });

  it("keep a login in a writable folder masked, unless it is revealed, when it can rotate", async () => {
    const world = testWorld();
    world.write({ "~/.codex/auth.json": "old" });
    const [state, login] = [join(world.home, ".codex"), join(world.home, ".codex/auth.json")];
    const script = "cd ~/.codex; cat auth.json; printf new > draft; mv draft auth.json 2>/dev/null";
    // A run in the home folder has all of it read-only, in either fence.
    const options = { fence, cwd: world.home };
    expect(await confined(world, script, { ...options, access: { writable: [state] } })).toBe("{}\n");
    expect(readFileSync(login, "utf8")).toBe("old");
    expect(await confined(world, script, { ...options, access: { writable: [state], reveal: [login] } })).toBe("old");
    expect(readFileSync(login, "utf8")).toBe("new");
  });

  it("keep a repository read-only inside a writable state folder", async () => {
    const world = testWorld();
    const script = tryWrites("new", "../new");
    expect(await confined(world, script, { fence, access: { writable: [world.root] } })).toBe("../new\n");
  });

  it("mask with content, over a hidden file too, and bind without uncovering a secret", async () => {
    const world = testWorld({ "agent.json": "hostile", ".agent/plugin.js": "hostile" });
    world.write({
      "~/.npmrc": "sentinel",
      "~/.codex/auth.json": "sentinel",
      "~/.codex/notes": "notes",
      "../state/x": "",
    });
    const state = join(world.root, "state");
    const access = {
      writable: [state],
      masks: [{ path: "agent.json", content: "{} " }, { path: ".agent" }, { path: "../home/.npmrc", content: "rc " }],
      binds: [{ source: join(world.home, ".codex"), target: join(state, "bound") }],
    };
    expect(await confined(world, `ls .agent; cat agent.json ~/.npmrc ${state}/bound/*`, { fence, access })).toBe(
      "{} rc {}\nnotes",
    );
  });

  it("keep a masked, tracked file out of git's view of what changed, and leave the user's index alone", async () => {
    const world = testWorld({ "agent.json": "tracked\n", ".agent/settings": "tracked\n", "a.txt": "one\n" });
    world.write({ "a.txt": "two\n" });
    const index = readFileSync(join(world.repo, ".git/index"));
    const access = { masks: [{ path: "agent.json", content: "{}" }, { path: ".agent" }] };
    const script = "git status -s; git diff --name-only HEAD; git show :agent.json; cat agent.json";
    expect(await confined(world, script, { fence, access })).toBe(" M a.txt\na.txt\ntracked\n{}");
    expect(readFileSync(join(world.repo, ".git/index"))).toEqual(index);

    const ownIndex = "export GIT_INDEX_FILE=$TMPDIR/index; git read-tree HEAD; git status -s";
    expect(await confined(world, ownIndex, { fence, access })).toBe(" D .agent/settings\n M a.txt\n M agent.json\n");
  });

  it("skip missing paths, and create none", async () => {
    const world = testWorld();
    const absent = [join(world.repo, "absent"), join(world.home, "absent")];
    const access = {
      reveal: absent,
      writable: absent,
      readOnly: absent,
      masks: absent.map((path) => ({ path })),
      binds: absent.flatMap((path) => [
        { source: world.tmp, target: path },
        { source: path, target: world.tmp },
      ]),
    };
    expect(await confined(world, "echo ran", { fence, access })).toBe("ran\n");
    expect(absent.filter((path) => existsSync(path))).toEqual([]);
  });

  it("give write mode its worktree, and neither its .git file, the origin nor another worktree", async () => {
    const world = testWorld();
    const worktrees = join(world.home, ".local/state/subagent/worktrees");
    for (const name of ["mine", "other"]) world.git("worktree", "add", "-q", join(worktrees, name));
    const path = join(worktrees, "mine");
    const targets = ["new", ".git", "../other/new", `${world.repo}/new`, `${world.repo}/.git/worktrees/mine/HEAD`];
    const script = `${tryWrites(...targets)}; rm -f .git 2>/dev/null; git status -s`;
    const seen = await confined(world, script, { fence, cwd: path, worktree: { path, origin: world.repo } });
    expect(lines(seen)).toEqual(["new", "?? new"]);
  });

  it("show a run its own private folder, and not one that another run makes later", async () => {
    const world = testWorld();
    const seen = await inWorld(world, (sandbox) =>
      Effect.gen(function* () {
        const policy = yield* sandbox.policy({ cwd: world.repo });
        const first = yield* sandbox.open(policy, { fence });
        const script = `echo up; read _; ls ${first.privateDir}/..`;
        const child = yield* first.spawn({ program: "sh", args: ["-c", script] });
        yield* sandbox.open(policy, { fence });
        expect(readdirSync(join(first.privateDir, "..")).length).toBeGreaterThan(2);
        return [(yield* collect(child, "\n")).stdout.toString(), first.privateDir];
      }),
    );
    expect(lines(seen[0])).toEqual(["up", seen[1]?.split("/").at(-1)]);
  });
});

it("a read-only file in a writable folder cannot be replaced by moving its folder aside", async () => {
  const world = testWorld();
  world.write({ "~/state/config/hooks": "safe" });
  const hooks = join(world.home, "state/config/hooks");
  const script = "cd ~/state; mv config old; mkdir -p config; echo planted > config/hooks";
  await confined(world, script, { access: { writable: [join(world.home, "state")], readOnly: [hooks] } });
  expect(readFileSync(hooks, "utf8")).toBe("safe");
  unguarded(world, script);
  expect(readFileSync(hooks, "utf8")).toBe("planted\n");
});

describe("servers on the host", () => {
  const serve = async (options: ListenOptions): Promise<Server> => {
    const server = createServer((socket) => socket.on("error", () => {}).end("reached"));
    onTestFinished(() => void server.close());
    await once(server.listen(options), "listening");
    return server;
  };

  it("are out of reach through a Unix socket in a strict fence, beside the repository too", async () => {
    const world = testWorld();
    await serve({ path: join(world.home, "daemon.sock") });
    const script = "socat -u UNIX-CONNECT:$HOME/daemon.sock - 2>/dev/null";
    expect(await confined(world, script, { fence: "shared" })).toBe("reached");
    expect(await confined(world, script)).toBe("");
  });

  it("do not fail a start by going away while the fence is built", async () => {
    const world = testWorld();
    const gone = join(world.home, "gone");
    mkdirSync(gone);
    await serve({ path: join(gone, "daemon.sock") });
    await serve({ path: join(world.home, "daemon.sock") });
    shadow(world, "bwrap", `case "$*" in *${gone}*) rm -r ${gone};; esac; exec /usr/bin/bwrap "$@"`);
    expect(await confined(world, "socat -u UNIX-CONNECT:$HOME/daemon.sock - 2>/dev/null; echo ran")).toBe("ran\n");
    expect(existsSync(gone)).toBe(false);
  });

  it("stay out of reach when their socket appears under /tmp after the start", async () => {
    const [world, other] = [testWorld(), testWorld()];
    const path = join(other.root, "late.sock");
    const reach = (fence: "shared" | "strict"): Promise<string> =>
      inWorld(world, () =>
        Effect.gen(function* () {
          const child = yield* confine(shellOptions(world, "read at; socat -u UNIX-CONNECT:$at -", { fence }));
          yield* Effect.promise(() => serve({ path: path + fence }));
          return (yield* collect(child, `${path}${fence}\n`)).stdout.toString();
        }),
      );
    expect(await reach("shared")).toBe("reached");
    expect(await reach("strict")).toMatch(/No such file/);
  });

  it("are out of reach over TCP in an offline fence", async () => {
    const world = testWorld();
    const { port } = (await serve({ host: "127.0.0.1", port: 0 })).address() as AddressInfo;
    const script = `socat -u TCP:127.0.0.1:${port} - 2>/dev/null`;
    expect(await confined(world, script)).toBe("reached");
    expect(await confined(world, script, { fence: "offline" })).toBe("");
  });
});

it("a program elsewhere under /tmp runs in a strict fence, through a link and with the files beside it", async () => {
  const [world, install, links] = [testWorld(), testWorld(), testWorld()];
  install.write({ "~/lib/data": "found" });
  mkdirSync(join(links.root, "bin"));
  const tool = writeProgram(join(install.home, "bin/tool"), 'cat "$(dirname "$(readlink -f "$0")")/../lib/data"');
  symlinkSync(tool, join(links.root, "bin/tool"));
  expect(await confined(world, "", { program: join(links.root, "bin/tool"), args: [] })).toBe("found");
});

it("confine runs a relative program from its folder, and names one that is missing", async () => {
  const world = testWorld();
  writeProgram(join(world.repo, "scripts/check"), "echo checked");
  expect(await confined(world, "", { program: "scripts/check" })).toBe("checked\n");
  await expect(confined(world, "", { program: "absent" })).rejects.toThrow(
    "Cannot start absent: there is no such executable.",
  );
});
