import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Containment, Tier } from "@pi-cli-subagent/core";
import {
  DESCENDANT_FILES,
  killLeftovers,
  LEAVE_DESCENDANTS,
  namesIn,
  until,
  untilAllKindsRun,
} from "@pi-cli-subagent/test-fixtures/descendants";
import { STAND_IN_AGENT, script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { childrenOf } from "../../src/containment/process-table.ts";
import { bundleHost } from "./bundle.ts";
import type { HostSpec } from "./host.ts";
import { ENDINGS, startHost } from "./start-host.ts";
import { isWell, mayMiss, SETUPS, type Setup } from "./support.ts";

// An installation that any user can read, wherever the project and Node are.
const installed = realpathSync(mkdtempSync(join(tmpdir(), "host-")));
const [NODE, AGENT] = [join(installed, "node"), join(installed, "agent.mjs")];

beforeAll(async () => {
  chmodSync(installed, 0o755);
  cpSync(process.execPath, NODE);
  cpSync(STAND_IN_AGENT, AGENT);
  await bundleHost(installed);
  const koffi = dirname(createRequire(import.meta.url).resolve("koffi"));
  for (const name of ["koffi", `@koromix/koffi-linux-${process.arch}`]) {
    cpSync(realpathSync(join(koffi, "..", name)), join(installed, "whole/node_modules", name), { recursive: true });
  }
  // The copy in `whole` finds koffi, and the first does not.
  for (const name of readdirSync(installed).filter((each) => each.endsWith(".mjs"))) {
    cpSync(join(installed, name), join(installed, "whole", name));
  }
});
afterAll(() => rmSync(installed, { recursive: true, force: true }));

const isRoot = process.getuid?.() === 0;
const ORDINARY = isRoot ? { uid: 65534, gid: 65534 } : {};

interface Machine extends Pick<Setup, "fenced" | "platform"> {
  readonly containment: Containment;
  readonly user: { readonly uid?: number; readonly gid?: number };
  readonly refusesUnshare?: boolean;
  readonly lacksKoffi?: boolean;
}

const TASK = script(`${LEAVE_DESCENDANTS}
  await say("working");
  while (!fs.existsSync("success") && !fs.existsSync("crash")) await sleep(20);
  if (fs.existsSync("crash")) process.kill(process.pid, "SIGKILL");
  await done("finished");
`);

const launch = (machine: Machine, spec: Partial<HostSpec> = {}) => {
  const world = testWorld(DESCENDANT_FILES);
  killLeftovers(world.repo);
  const bin = join(world.root, "bin");
  mkdirSync(bin);
  for (const name of ["git", "sh", "sleep", "setsid", "env", "true", ...(machine.fenced ? ["bwrap"] : [])]) {
    symlinkSync(execFileSync("which", [name], { env: world.env, encoding: "utf8" }).trim(), join(bin, name));
  }
  if (machine.refusesUnshare) {
    world.write({ "../bin/unshare": "#!/bin/sh\necho 'unshare: Operation not permitted' >&2; exit 1\n" });
    chmodSync(join(bin, "unshare"), 0o755);
  }
  if (machine.user.uid) execFileSync("chown", ["-hR", `${machine.user.uid}:${machine.user.gid}`, world.root]);
  const host = startHost(
    [NODE, join(installed, machine.lacksKoffi ? "" : "whole", "host.mjs")],
    {
      request: { task: TASK, cwd: world.repo, containment: machine.containment },
      command: [NODE, AGENT],
      platform: machine.platform,
      guardsItself: !machine.fenced,
      ...spec,
    },
    { ...machine.user, cwd: world.root, env: { ...world.env, PATH: bin } },
  );
  return { world, host };
};

const running = async (machine: Machine, spec?: Partial<HostSpec>) => {
  const { world, host } = launch(machine, spec);
  await untilAllKindsRun(world.repo);
  const wrappers = childrenOf(host.pid).map(({ pid }) => pid);
  expect(wrappers).toHaveLength(1);
  const survivors = (tier: Tier) => [
    ...namesIn(world.repo).filter((name) => !mayMiss({ tier }, name)),
    ...wrappers.filter(isWell),
  ];
  return { world, host, survivors };
};

const LINUX = { fenced: true, platform: "linux", user: ORDINARY } as const;

// Root runs every setup itself, and the fenced ones again as an ordinary user.
const MACHINES: ReadonlyArray<Machine & Pick<Setup, "name" | "tier">> = [
  ...SETUPS.map((setup) => ({ ...setup, user: {} })),
  ...SETUPS.filter(({ fenced }) => isRoot && fenced).map((setup) => ({
    ...setup,
    name: `${setup.name}, as an ordinary user`,
    user: ORDINARY,
  })),
  { ...LINUX, name: "pid-namespace through bwrap alone", tier: "pid-namespace" as const, refusesUnshare: true },
].map((machine) => ({ ...machine, containment: machine.tier }));

describe.each(MACHINES)("$name", (machine) => {
  test.each(ENDINGS)("nothing is left by the time of the outcome after %s", async (ending, status, kind) => {
    const { world, host, survivors } = await running(machine);
    world.write({ [ending]: "" });
    const outcome = await host.outcome();
    expect(survivors(machine.tier)).toEqual([]);
    expect([outcome.status, outcome.failure?.kind, outcome.containment]).toEqual([status, kind, machine.tier]);
    expect(outcome.guards.writes).toEqual([machine.fenced ? "fence" : "tool-policy"]);
    expect(outcome.warnings.some((each) => each.kind === "weak-containment")).toBe(machine.tier === "process-group");
  });

  test.each([
    ["SIGINT", "host's process group"],
    ["SIGTERM", "host"],
    ["SIGHUP", "host's process group"],
    ["SIGKILL", "host"],
    ["SIGKILL", "host's process group"],
  ])("nothing outlives %s of the %s", async (signal, target) => {
    const { host, survivors } = await running(machine);
    process.kill(target === "host" ? host.pid : -host.pid, signal);
    expect(await host.exited).toEqual([null, signal]);
    await expect.poll(() => survivors(machine.tier), { timeout: 30_000 }).toEqual([]);
  });
});

test("a listener that throws does not skip cleanup", async () => {
  const { world, host, survivors } = await running({ ...LINUX, containment: "auto" }, { listenerThrows: true });
  world.write({ cancel: "" });
  expect(await host.outcome()).toMatchObject({ status: "cancelled", containment: "pid-namespace" });
  expect(survivors("pid-namespace")).toEqual([]);
});

test.each(["pid-namespace", "subreaper", "process-group"] as const)(
  "in %s, nothing outlives a host that is killed the moment it has started a wrapper",
  async (containment) => {
    const { world, host } = launch({ ...LINUX, containment });
    const isStarting = (): boolean => namesIn(world.repo).some((name) => name.includes("agent.mjs"));
    await expect.poll(isStarting, { timeout: 60_000, interval: 1 }).toBe(true);
    process.kill(host.pid, "SIGKILL");
    await until(() => namesIn(world.repo).every((name) => mayMiss({ tier: containment }, name)));
  },
);

describe("where there are no namespaces", () => {
  const machine = { ...LINUX, fenced: false, refusesUnshare: true } as const;
  const outcomeOn = (more: Pick<Machine, "containment" | "lacksKoffi">) => {
    const { world, host } = launch({ ...machine, ...more });
    world.write({ success: "" });
    return host.outcome();
  };

  test("the subreaper is taken", async () => {
    expect(await outcomeOn({ containment: "auto" })).toMatchObject({ status: "succeeded", containment: "subreaper" });
  });

  test("without koffi either, the process group is taken", async () => {
    const outcome = await outcomeOn({ containment: "auto", lacksKoffi: true });
    expect(outcome).toMatchObject({ status: "succeeded", containment: "process-group" });
  });

  test.each([
    ["pid-namespace", "Operation not permitted", "user namespaces"],
    ["subreaper", "koffi", "optional dependencies"],
  ] as const)("forcing %s is refused, with the cause and the fix", async (containment, cause, fix) => {
    const { failure } = await outcomeOn({ containment, lacksKoffi: true });
    const [message, hint] = [expect.stringContaining(cause), expect.stringContaining(fix)];
    expect(failure).toEqual({ kind: "guard-unavailable", message, hint });
  });
});
