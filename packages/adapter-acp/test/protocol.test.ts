import { join } from "node:path";
import type { RunEvent, RunRequest } from "@pi-cli-subagent/core";
import type { Preset } from "@pi-cli-subagent/plugin-host";
import { acpAgent } from "@pi-cli-subagent/test-fixtures/acp";
import { namesIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { breakFence } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { runWriting } from "@pi-cli-subagent/test-fixtures/plugins";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { expect, onTestFinished, test, vi } from "vitest";

const AGENT = join(PROJECT_ROOT, "test-fixtures/agents/acp-agent.mjs");
const agent = (handlers: string, preset?: Preset) =>
  acpAgent("mine", { command: [process.execPath, AGENT, `{${handlers}}`], ...preset });
const onPrompt = (code: string): string => `async "session/prompt"() { ${code} }`;
const offering = (can: object): string =>
  `initialize: () => ({ protocolVersion: 1, agentCapabilities: ${JSON.stringify(can)} })`;
const run = async (handlers: string, request: Partial<RunRequest> = {}, preset?: Preset) =>
  testWorld(null).run(await agent(handlers, preset), request);
/** By default the stand-in answers with the requests that it heard. */
const methodsIn = (text: string): string[] => JSON.parse(text).map(({ method }: { method: string }) => method);
const resume = { runId: "earlier", sessionId: "s1" };

test("an ACP agent runs only inside the fence, and the outcome says what we cannot know", async () => {
  const world = testWorld(null);
  world.env.MY_KEY = "made-up-key-0123456789";
  const adapter = await agent("", { loginEnv: ["MY_KEY"], stateDirs: [join(world.home, "state")] });
  const { outcome } = await world.run(adapter, {});
  expect(outcome).toMatchObject({ status: "succeeded", sessionId: "s1", guards: { writes: ["fence"], network: [] } });
  expect(outcome.warnings.map(({ message }) => message).join()).toMatch(
    /configuration.*own login.*next session.*network/,
  );
  breakFence(world);
  expect((await world.run(adapter, {})).outcome).toMatchObject({
    containment: null,
    failure: { kind: "guard-unavailable" },
  });
});

test("permission is answered by mode and by kind, and never for always", async () => {
  const adapter = await agent(
    onPrompt(`
      const all = ["allow_always", "reject_always", "allow_once", "reject_once"];
      const may = async (id, kind, offered = all) => {
        const options = offered.map((kind) => ({ kind, name: "", optionId: "id-" + kind }));
        const { outcome } = await ask("session/request_permission", { toolCall: { toolCallId: id, title: id, kind }, options });
        return outcome.optionId?.slice(3, 9) ?? outcome.outcome;
      };
      update({ sessionUpdate: "tool_call", toolCallId: "known", title: "known", kind: "read", status: "pending" });
      const answers = [await may("known", "other"), await may("always", "read", all.slice(0, 2)), await may("none")];
      for (const kind of ["execute", "edit", "delete", "fetch", "switch_mode"]) answers.push(await may(kind, kind));
      say(answers.join(" "));
      return done;`),
  );
  const { outcome } = await testWorld().run(adapter, {});
  expect(outcome.text).toBe("allow_ cancelled reject allow_ reject reject reject reject");
  expect(outcome.warnings.filter(({ kind }) => kind === "refused")).toHaveLength(6);
  expect((await runWriting(testWorld(), adapter, {})).text).toBe(
    "allow_ cancelled reject allow_ allow_ allow_ reject reject",
  );
});

test("the host, which is outside the fence, reads, writes and runs nothing for the agent", async () => {
  const { outcome } = await run(
    onPrompt(`
      const params = { path: process.cwd() + "/new", content: "", command: "true" };
      for (const method of ["fs/read_text_file", "fs/write_text_file", "terminal/create"]) say((await ask(method, params)).code + " ");
      return done;`),
  );
  expect(outcome.text).toBe("-32601 -32601 -32601 ");
});

test("noise is counted, never printed, and never taken for the answer", async () => {
  const printed = vi.spyOn(console, "error");
  onTestFinished(() => printed.mockRestore());
  const { outcome } = await run(
    onPrompt(`
      console.log("Banner\\n[1]\\n{}");
      write({ id: 99, result: done });
      update({ sessionUpdate: "from_the_future" });
      update({ sessionUpdate: "tool_call" });
      say("Another session's.", "s2");
      say("Mine.");
      setTimeout(() => say(" Too late."), 100);
      return done;`),
  );
  expect(outcome).toMatchObject({ status: "succeeded", text: "Mine." });
  expect(outcome.warnings.map(({ message }) => message).join()).toMatch(/not events: 4\..*does not know: 2\./);
  expect(printed).not.toHaveBeenCalled();
});

test.each([
  ["speaks another version", "initialize: () => ({ protocolVersion: 2 })", "incompatible-version"],
  ["wants a login", `"session/new"() { throw { code: -32000, message: "Sign in" } }`, "auth"],
  ["gives no session", `"session/new": () => ({})`, "malformed-stream"],
  ["is rate limited", onPrompt('throw { code: -32603, message: "Oops", data: "Too Many Requests" }'), "rate-limited"],
  ["fails", onPrompt('throw { code: -32603, message: "Oops" }'), "agent-error"],
  ["answers with an error that is none", onPrompt('throw "Oops"'), "malformed-stream"],
  ["gives no reason for stopping", onPrompt('say("Hi"); return {}'), "malformed-stream"],
  ["runs out of tokens", onPrompt('say("Hi"); return { stopReason: "max_tokens" }'), "agent-error"],
  ["crashes", onPrompt('say("Hi"); process.exit(3)'), "crashed"],
  ["exits in the middle", onPrompt('say("Hi"); process.exit(0)'), "missing-result"],
  ["prints an endless line", onPrompt('process.stdout.write("x".repeat(2 ** 26 + 1)); await hang()'), "output-limit"],
])("an agent that %s fails its run", async (_, handlers, kind) => {
  expect((await run(handlers)).outcome.failure?.kind).toBe(kind);
});

test("a model is chosen by either mechanism, and a choice that the agent lacks fails before the prompt", async () => {
  const options = (model: string, effort: string): string =>
    `configOptions: [{ id: "m", category: "model", currentValue: ${model} }, { id: "t", category: "thought_level", currentValue: ${effort} }]`;
  const modern = `"session/new": () => ({ sessionId: "s1", ${options('"small"', '"low"')} }),
    "session/set_config_option": () => ({ ${options("heard[2].params.value", "heard[3]?.params.value")} })`;
  expect((await run(modern, { model: "big", effort: "high" })).outcome).toMatchObject({
    model: { reported: "big" },
    effort: { reported: "high" },
  });
  const older = '"session/new": () => ({ sessionId: "s1", models: {} }), "session/set_model": () => ({})';
  expect(JSON.parse((await run(older, { model: "big" })).outcome.text)[2].params.modelId).toBe("big");
  expect((await run("", { model: "big" })).outcome).toMatchObject({
    text: "",
    failure: { message: "This agent offers no choice of model over ACP." },
  });
});

test("a follow-up skips the replay, forks where state is shared, and fails where the agent cannot resume", async () => {
  const load = `${offering({ loadSession: true })}, "session/load": () => void say("An old answer.")`;
  expect(methodsIn((await run(load, { resume })).outcome.text)).toEqual([
    "initialize",
    "session/load",
    "session/prompt",
  ]);
  const shared = { stateDirs: ["/nonexistent"] };
  expect((await run(load, { resume }, shared)).outcome.warnings.map(({ kind }) => kind)).toContain("shared-session");
  const fork = `${offering({ sessionCapabilities: { fork: {}, resume: {} } })}, "session/fork": () => ({ sessionId: "s2" })`;
  expect((await run(fork, { resume }, shared)).outcome).toMatchObject({ status: "succeeded", sessionId: "s2" });
  expect((await run("", { resume })).outcome.failure?.message).toBe("This agent cannot resume a conversation.");
});

test.each([
  ["obeys", 'globalThis.stop({ stopReason: "cancelled", usage: { inputTokens: 5, outputTokens: 1 } })', 5],
  ["ignores", "", null],
])("a cancel is asked for first, and ends an agent that %s it", async (_, onCancel, inputTokens) => {
  const world = testWorld(null);
  const adapter = await agent(`
    "session/cancel"() { update({ sessionUpdate: "tool_call_update", toolCallId: "1", status: "completed" }); ${onCancel} },
    ${onPrompt('update({ sessionUpdate: "tool_call", toolCallId: "1" }); return new Promise((stop) => { globalThis.stop = stop })')}`);
  const tools: string[] = [];
  const onEvent = (event: RunEvent) => Effect.sync(() => void (event.type === "tool" && tools.push(event.status)));
  const cancel = Effect.asVoid(Effect.promise(() => until(() => tools.length > 0)));
  const { outcome } = await world.run(adapter, {}, { cancel, onEvent });
  expect(outcome).toMatchObject({ status: "cancelled", usage: { inputTokens } });
  expect([tools, namesIn(world.repo)]).toEqual([["started", "failed"], []]);
});
