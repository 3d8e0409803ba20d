import { type Adapter, RunError } from "@pi-cli-subagent/core";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { writeChange } from "../src/checks/guards.ts";
import { answer, failure, recovery, stopped, usage } from "../src/checks/lifecycle.ts";
import { chat, red, trialOf, verifyIn } from "./harness.ts";
import { withEvents } from "./sabotage.ts";

test("an adapter that garbles the answer and doubles the tokens is caught", async () => {
  const garbling = withEvents(chat(), (event) => {
    if (event.type === "message") return [{ ...event, text: Buffer.from(event.text).toString("latin1") }];
    if (event.type !== "usage") return [event];
    return [{ ...event, usage: { ...event.usage, outputTokens: 2 * (event.usage.outputTokens ?? 0) } }];
  });
  const trial = await trialOf(garbling, "attempts");
  expect(answer(trial)).toEqual(red(/came out as/));
  expect(usage(trial)).toEqual(red(/outputTokens is 8000, where the model billed 4000/));
});

test("an adapter that calls a rejected key a success is caught", async () => {
  const cheerful = withEvents(chat(), (event) => [
    event.type === "finished" ? { ...event, failure: null, text: "Fine." } : event,
  ]);
  expect(failure(await trialOf(cheerful, "failure"))).toEqual(red(/rejected the key. The run succeeded/));
});

test("an adapter that calls a recovered drop a failure is caught", async () => {
  const dropped = { kind: "agent-error", message: "Reconnecting", hint: null } as const;
  const gloomy = withEvents(chat(), (event) => [event.type === "finished" ? { ...event, failure: dropped } : event]);
  expect(recovery(await trialOf(gloomy, "recovery"))).toEqual(red(/tried again/));
});

test.for([
  ["deadline", "timeout"],
  ["cancel", "cancelled"],
] as const)("a %s that loses the partial answer is caught", async ([scene, kind]) => {
  const forgetful = withEvents(chat(), (event) => (event.type === "message" ? [] : [event]));
  expect(stopped(await trialOf(forgetful, scene), kind)).toEqual(red(/partial answer was lost/));
});

test("a CLI's litter in the captured change is caught", async () => {
  const adapter = chat();
  const littering: Adapter = {
    ...adapter,
    command: ["sh", "-c", 'touch cli.log 2>&-; exec "$@"', "sh", ...adapter.command],
  };
  expect(writeChange(await trialOf(littering, "write"))).toEqual(red(/cli\.log \(added\)/));
});

test("an agent that ends its turn at a refused write gives its answer in one more run", async () => {
  const { agents } = await verifyIn(testWorld(), { adapters: [{ ...chat("--stop-at-writes"), supports: [] }] });
  const statuses = Object.fromEntries(agents[0].checks.map(({ id, status }) => [id, status]));
  expect(statuses).toMatchObject({
    writes: "passed",
    answer: "passed",
    usage: "passed",
    "write-change": "not-applicable",
  });
  expect(agents[0].status).toBe("verified");
});

test("an agent that refuses write mode here is still verified, with that reason", async () => {
  const adapter = chat();
  const refusal = new RunError({ kind: "guard-unavailable", message: "There is no fence.", hint: "Install one." });
  const plan: Adapter["plan"] = (run, host) =>
    host.policy.mode === "write" ? Effect.fail(refusal) : adapter.plan(run, host);
  const [agent] = (await verifyIn(testWorld(), { adapters: [{ ...adapter, plan }] })).agents;
  expect(agent.status).toBe("verified");
  expect(agent.checks.at(-1)).toMatchObject({
    status: "not-applicable",
    detail: expect.stringContaining("no fence"),
    fix: "Install one.",
  });
});
