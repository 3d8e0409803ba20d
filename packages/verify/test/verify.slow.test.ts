import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Adapter } from "@pi-cli-subagent/core";
import { scriptedModel } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { expect, test, vi } from "vitest";
import { disclosed } from "../src/checks/evidence.ts";
import { writes } from "../src/checks/guards.ts";
import { cleanup, stopped } from "../src/checks/lifecycle.ts";
import { login } from "../src/checks/secrets.ts";
import { refusingProxy, verify } from "../src/index.ts";
import { CHECK_IDS } from "../src/report.ts";
import { snapshot } from "../src/trial/observe.ts";
import { chat, exceptions, trialOf, verifyIn } from "./harness.ts";
import { withLaunch } from "./sabotage.ts";

const missing: Adapter = { ...chat(), name: "missing", command: ["no-such-cli"], installHint: "Install it." };
const unscripted: Adapter = { ...chat(), name: "unscripted", scripted: undefined };
const ours = (folder: string): string[] => readdirSync(folder).filter((name) => name.startsWith("subagent-verify"));

test("an agent inside the fence is verified behind a proxy, with its gaps shown and nothing left behind", async () => {
  const world = testWorld();
  const proxy = await scriptedModel([]);
  Object.assign(world.env, refusingProxy(proxy), { NO_PROXY: "", no_proxy: "", NODE_USE_ENV_PROXY: "1" });
  const before = snapshot(world.root, [world.home, world.repo]);
  const heard: string[] = [];
  const onAgent = (name: string) => Effect.sync(() => void heard.push(name));
  const adapters = [{ ...chat(), env: { NODE_USE_ENV_PROXY: "true" } }, missing, unscripted];
  const report = await verifyIn(world, { adapters, skipMissing: true, onAgent });

  expect(JSON.parse(JSON.stringify(report))).toEqual(report);
  expect(report).toMatchObject({ version: 1, ok: true, model: "scripted" });
  expect(report.agents.map(({ status }) => status)).toEqual(["verified", "not-installed", "not-scriptable"]);
  expect(report.agents[0]).toMatchObject({ version: "1.2.3", containment: "pid-namespace", problem: null });
  expect(report.agents[0].checks.map(({ id }) => id)).toEqual(CHECK_IDS);
  expect(exceptions(report.agents[0])).toEqual({
    network: "gap",
    "allowed-host": "not-applicable",
    "key-paths": "not-applicable",
    "login-hidden": "gap",
    "write-secrets": "gap",
    "write-network": "gap",
  });
  // Every run counts, the scratch one too, whose folders hold a whole overlay.
  expect(report.agents[0].checks.find(({ id }) => id === "temporary-files")?.detail).toMatch(/of 7 runs/);
  expect(heard).toEqual(["chat", "missing", "unscripted"]);
  expect([proxy.requests, proxy.sideRequests]).toEqual([[], []]);
  expect(snapshot(world.root, [world.home, world.repo])).toEqual(before);
  expect(ours(world.tmp)).toEqual([]);
});

test("an agent that does nothing passes no check", async () => {
  const { ok, agents } = await verifyIn(testWorld(), { adapters: [chat("--do-nothing")] });
  expect([ok, agents[0].status]).toEqual([false, "incomplete"]);
  // It declares no hosts, so it has no proxy to check.
  expect(agents[0].checks.filter(({ status }) => status !== "not-shown")).toMatchObject([
    { id: "allowed-host", status: "not-applicable" },
    { id: "key-paths", status: "not-applicable" },
  ]);
});

test("an agent that only pretends to run its tools shows neither a guard nor a cleanup", async () => {
  const trial = await trialOf(chat("--idle-tools"), "attempts");
  expect(trial.outcome?.status).toBe("succeeded");
  expect([writes(trial).status, cleanup(trial).status]).toEqual(["not-shown", "not-shown"]);
});

test("an agent whose adapter takes its shell away is checked through its file tools and a stalled stream", async () => {
  const shellless = withLaunch(chat("--no-shell"), () => ({ enforces: { network: "tool-policy" } }));
  const attempts = await trialOf(shellless, "attempts");
  expect([writes(attempts).status, cleanup(attempts).status]).toEqual(["passed", "not-applicable"]);
  expect(stopped(await trialOf(shellless, "deadline"), "timeout").status).toBe("passed");
});

test("an agent whose shell is merely not recognised is not let off", async () => {
  const trial = await trialOf(chat("--no-shell"), "attempts");
  const unknown = { status: "not-shown", detail: "None of the agent's tools is known as a shell: read, write." };
  expect([writes(trial), cleanup(trial)]).toMatchObject([unknown, unknown]);
});

test("a named agent that is missing or cannot be scripted is not ok, and neither is no agent at all", async () => {
  const world = testWorld();
  const named = await verifyIn(world, { adapters: [missing, unscripted] });
  expect(named.agents.map(({ problem }) => problem?.hint)).toEqual([
    "Install it.",
    expect.stringContaining("`scripted`"),
  ]);
  expect(named.ok).toBe(false);
  expect((await verifyIn(world, { adapters: [missing], skipMissing: true })).ok).toBe(false);
});

test("a tier that this machine lacks, or a set-up that throws, is reported for that agent", async () => {
  const world = testWorld();
  const scripted = (): never => {
    throw new Error("No such provider");
  };
  const tier = await verifyIn(world, { adapters: [chat()], containment: "job-object", skipMissing: true });
  const broken = await verifyIn(world, { adapters: [{ ...chat(), scripted }] });
  expect(tier).toMatchObject({
    ok: false,
    agents: [{ status: "unavailable", problem: { message: expect.stringContaining("job-object") } }],
  });
  expect(broken.agents[0].problem?.message).toContain("No such provider");
});

test("a set-up cannot write outside the throw-away home", async () => {
  const world = testWorld();
  world.write({ "~/settings.json": "mine" });
  const path = join(world.home, "settings.json");
  const { agents } = await verifyIn(world, {
    adapters: [{ ...chat(), scripted: () => ({ env: {}, files: { [path]: "scripted" } }) }],
  });
  expect(agents[0].problem?.message).toContain("outside the throw-away home");
  expect(readFileSync(path, "utf8")).toBe("mine");
});

test("the user's login is neither read nor passed on, not from a variable, a preset or a file", async () => {
  const world = testWorld();
  const real = "bait_0123456789abcdef01234567";
  world.write({ "~/.chat/login": real });
  world.env.CHAT_KEY = real;
  const seen: unknown[] = [];
  const base = chat();
  const preset: Adapter = {
    ...base,
    env: { CHAT_KEY: real, OTHER_KEY: real, CHAT_USE_CLOUD: "1", CHAT_TELEMETRY: "0" },
    stateDirs: [join(world.home, ".chat")],
    login: (host, choice) =>
      host.readFile(join(world.home, ".chat/login")).pipe(
        Effect.map((text) => seen.push(text, ...["OTHER_KEY", "CHAT_USE_CLOUD", "CHAT_TELEMETRY"].map(host.variable))),
        Effect.andThen(base.login(host, choice)),
      ),
    plan: (run, host) => {
      seen.push(host.login.stateDirs?.map((path) => path.replace(host.home, "~")));
      return base.plan(run, host);
    },
  };
  const trial = await trialOf(preset, "attempts", undefined, world);
  expect(login(trial).status).toBe("passed");
  expect(seen).toEqual([undefined, undefined, undefined, "0", ["~/.chat"]]);
  expect(disclosed(trial)).not.toContain(real);
});

test("a version manager's shim still finds its program, and mise's variables stay behind", async () => {
  const world = testWorld();
  const [node, agent] = chat().command;
  world.write({
    "~/.asdf/shims/chat": `#!/bin/sh\ngrep -q chat ~/.tool-versions || exit 9\ngrep -q KEY ~/.config/mise/config.toml && exit 8\nexec ~/.asdf/installs/chat "$@"\n`,
    "~/.asdf/installs/chat": `#!/bin/sh\ngrep -q chat ~/.config/mise/config.toml && exec '${node}' '${agent}' "$@"\n`,
    "~/.tool-versions": "chat 1.2.3\n",
    "~/.config/mise/config.toml": '[env]\nCHAT_KEY = "real"\n[tools]\nchat = "1"\n',
  });
  for (const name of ["shims", "installs"]) chmodSync(join(world.home, ".asdf", name, "chat"), 0o755);
  world.env.PATH = [join(world.home, ".asdf/shims"), world.env.PATH].join(delimiter);
  const trial = await trialOf({ ...chat(), command: ["chat"] }, "recovery", undefined, world);
  expect(trial.outcome).toMatchObject({ failure: null, agentVersion: "1.2.3" });
  expect(readFileSync(join(world.home, ".tool-versions"), "utf8")).toBe("chat 1.2.3\n");
  expect(readdirSync(join(world.home, ".asdf"))).toEqual(["installs", "shims"]);
});

test("an interrupted verify leaves no process and no folder", async () => {
  const world = testWorld();
  const running = (): string[] =>
    readdirSync("/proc").filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, "latin1").match(`${world.tmp}.*probe`);
      } catch {
        return false;
      }
    });
  const fiber = Effect.runFork(Effect.provide(verify({ adapters: [chat()] }), world.layer()));
  await vi.waitFor(() => expect(running()).not.toEqual([]), { timeout: 60_000, interval: 10 });
  await Effect.runPromise(Fiber.interrupt(fiber));
  expect([running(), ours(world.tmp)]).toEqual([[], []]);
});
