import { existsSync } from "node:fs";
import { join } from "node:path";
import { type PluginAdapter, type PluginLaunch, toAdapter } from "@pi-cli-subagent/plugin-host";
import { namesIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { breakFence } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { agentNamed } from "@pi-cli-subagent/test-fixtures/plugins";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";

const never = (): Promise<never> => new Promise(() => {});
const boom = (): never => {
  throw new Error("Boom");
};

/** A plugin's agent whose CLI is this shell command. */
const agent = (command: string, parts: object, patienceMs?: number) =>
  toAdapter({ name: "mine", command: ["sh", "-c", command], plan: boom, ...parts }, { plugin: "ours", patienceMs });
const talking = (talk: PluginLaunch["talk"]): Pick<PluginAdapter, "plan"> => ({ plan: () => ({ talk }) });
const yielding = (...events: unknown[]) => ({
  plan: () => ({
    async *talk() {
      yield* events;
    },
  }),
});

test("a plugin that says nothing about guards gets them all, and the outcome says what stays open", async () => {
  const world = testWorld();
  world.write({ ".env": "FILE_SECRET" });
  Object.assign(world.env, { STAND_IN_KEY: "made-up-key-0123456789", OTHER_TOKEN: "other-secret" });
  const plugins = [join(PROJECT_ROOT, "test-fixtures/agents/stand-in-plugin.mjs")];
  const adapter = await agentNamed("stand-in", { plugins });
  const task = script('await done(sh("touch new ~/new; cat .env; env; setsid -f sleep 600 >/dev/null 2>&1"))');
  const { outcome } = await world.run(adapter, { task });
  expect(outcome).toMatchObject({ status: "succeeded", guards: { writes: ["fence"], network: [] } });
  expect(outcome.text).toContain("STAND_IN_KEY=");
  expect(outcome.text).not.toMatch(/FILE_SECRET|other-secret|made-up-key/);
  expect([existsSync(join(world.repo, "new")), existsSync(join(world.home, "new"))]).toEqual([false, false]);
  expect(namesIn(world.repo)).toEqual([]);
  expect(outcome.warnings.map(({ kind }) => kind)).toEqual(["login-visible", "weaker-guard"]);

  breakFence(world);
  expect((await world.run(adapter, { task })).outcome.failure?.kind).toBe("guard-unavailable");
});

test("the host's calls work in login, plan and talk, and events get their defaults", async () => {
  const world = testWorld();
  world.write({ "~/token": "made-up-token-0123456789" });
  const parts: Partial<PluginAdapter> = {
    login: async (host) => ({
      description: "a file",
      credentials: { TOKEN: (await host.readFile(join(host.home, "token"))) ?? "" },
    }),
    plan: async (_, host) => {
      const asked = await host.remember("word", [], async () => (await host.exec(["one"], { program: "echo" })).stdout);
      const file = await host.writeFile("note", asked);
      return {
        args: [file],
        async *talk({ decodeJson, exit }) {
          yield* decodeJson((line) => [{ type: "delta", text: `${line.token} ` }]);
          yield { type: "delta", text: `${await host.readFile(file)}${(await exit()).code}` };
          yield { type: "tool", id: "1", name: "look", status: "succeeded" };
          yield { type: "usage", usage: { outputTokens: 3 } };
          yield { type: "finished" };
        },
      };
    },
  };
  const { outcome, events } = await world.run(agent('cat "$0"; echo "{\\"token\\":\\"$TOKEN\\"}"', parts), {});
  expect(outcome).toMatchObject({ status: "succeeded", usage: { outputTokens: 3, inputTokens: null } });
  expect(outcome.text).toMatch(/^\S*redacted\S* one\n0$/i);
  expect(events).toContainEqual(expect.objectContaining({ type: "tool", kind: "other", input: "" }));
  expect(outcome.warnings.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(["stray-output", "repository-config"]),
  );
});

test.each([
  ["throws in login", { login: boom }, "agent-error", /threw in login: Boom/],
  ["throws in plan", {}, "agent-error", /threw in plan: Boom/],
  ["throws in talk", talking(boom), "agent-error", /threw in talk: Boom/],
  ["returns no login", { login: () => {} }, "agent-error", /wrong shape from login/],
  ["plans a number as an argument", { plan: () => ({ args: [1], talk: boom }) }, "agent-error", /plan.*args/],
  ["misspells a guard", { plan: () => ({ access: { mask: [] }, talk: boom }) }, "agent-error", /plan.*mask/],
  ["talks without a generator", { plan: () => ({ talk: () => [] }) }, "agent-error", /not an async generator/],
  ["gives a message without text", yielding({ type: "message" }), "malformed-stream", /not valid.*text/],
  ["gives an outcome of its own", yielding({ type: "outcome", outcome: {} }), "malformed-stream", /not valid/],
  ["gives nothing as an event", yielding(undefined), "malformed-stream", /not valid/],
  ["counts NaN tokens", yielding({ type: "usage", usage: { inputTokens: Number.NaN } }), "malformed-stream", /valid/],
])("a plugin that %s fails its run by name, and its processes end", async (_, parts, kind, message) => {
  const world = testWorld(null);
  const { failure } = (await world.run(agent("sleep 600", parts), {})).outcome;
  expect(failure).toMatchObject({ kind, message: expect.stringMatching(/^The plugin "ours" /) });
  expect(failure?.message).toMatch(message);
  expect(namesIn(world.repo)).toEqual([]);
});

const hungTalk = talking(async function* () {
  yield await never();
});

test.each([
  ["login", { login: never }],
  ["probeSandbox", { probeSandbox: never }],
  ["plan", { plan: never }],
  ["plan", { plan: (_, host) => host.remember("key", [], never).then(never) } satisfies Partial<PluginAdapter>],
  ["talk", hungTalk],
])("a plugin that never returns from %s is given up, and its processes end", async (hook, parts) => {
  const world = testWorld(null);
  const { outcome } = await world.run(agent("sleep 600", parts, 300), {});
  expect(outcome.failure?.message).toMatch(new RegExp(`^The plugin "ours" (did not return from|hung in) ${hook}`));
  expect(namesIn(world.repo)).toEqual([]);
});

test("a talk that hangs after its agent has gone is named", async () => {
  const { outcome } = await testWorld(null).run(agent("true", hungTalk), {});
  expect(outcome.failure?.message).toBe('The plugin "ours" hung in talk after the agent had gone.');
});

test("waiting for a slow agent or a slow listener is not hanging", async () => {
  const parts: Partial<PluginAdapter> = {
    plan: async (_, host) => {
      await host.exec(["1"], { program: "sleep" });
      return {
        async *talk({ lines }) {
          for await (const text of lines) yield { type: "message", text };
          yield { type: "finished" };
        },
      };
    },
  };
  const { outcome } = await testWorld(null).run(
    agent("sleep 1; echo late", parts, 700),
    {},
    { onEvent: ({ type }) => (type === "message" ? Effect.sleep(1000) : Effect.void) },
  );
  expect(outcome).toMatchObject({ status: "succeeded", text: "late" });
});

test("a command that a plugin starts and forgets ends with its hook", async () => {
  const world = testWorld(null);
  const plan: PluginAdapter["plan"] = async (_, host) => {
    void host.exec(["600"], { program: "sleep" });
    await until(() => namesIn(world.repo).some((name) => name.endsWith("sleep 600")));
    throw { kind: "auth", message: "Not logged in.", hint: "Log in." };
  };
  const { outcome } = await world.run(agent("true", { plan }), {});
  expect(outcome.failure).toEqual({ kind: "auth", message: "Not logged in.", hint: "Log in." });
  expect(namesIn(world.repo)).toEqual([]);
});

test("a cancel calls interrupt, aborts the signal and runs the generator's finally", async () => {
  const seen: string[] = [];
  const plan: PluginAdapter["plan"] = () => ({
    interrupt: () => seen.push("interrupt") && never(),
    async *talk({ lines, signal }) {
      signal.addEventListener("abort", () => seen.push("abort"));
      try {
        for await (const text of lines) yield { type: "message", text: `${seen.push(text)}` };
      } finally {
        seen.push("finally");
      }
    },
  });
  const cancel = Effect.asVoid(Effect.promise(() => until(() => seen.length > 0)));
  const { outcome } = await testWorld(null).run(agent("echo up; sleep 600", { plan }), {}, { cancel });
  expect(outcome.status).toBe("cancelled");
  expect(seen).toEqual(["up", "interrupt", "finally", "abort"]);
});

test("a plugin cannot loosen the policy by changing what it is shown, or sign an event for another run", async () => {
  const world = testWorld();
  const plan: PluginAdapter["plan"] = (_, { policy }) => {
    Object.assign(policy, { writable: [policy.root], readOnly: [] });
    return {
      async *talk({ exit }) {
        await exit();
        yield { type: "finished", text: "ok", ...{ runId: "other" } };
      },
    };
  };
  const { outcome, events } = await world.run(agent("touch new; true", { plan }), {});
  expect(existsSync(join(world.repo, "new"))).toBe(false);
  expect(new Set(events.map(({ runId }) => runId))).toEqual(new Set([outcome.id]));
});
