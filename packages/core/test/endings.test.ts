import { expect, it } from "@effect/vitest";
import { runningIn } from "@pi-cli-subagent/test-fixtures/descendants";
import { script, standIn } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Stream from "effect/Stream";
import * as TestClock from "effect/testing/TestClock";
import { dispatch, dispatchEvents } from "../src/index.ts";

const STALL = "await usage({ outputTokens: 7 }); await say('partial'); await hang()";
const KEPT = { text: "partial", usage: { outputTokens: 7 } };
const requestIn = (world, code, more = {}) => ({ agent: "stand-in", cwd: world.repo, task: script(code), ...more });

/** Moves the test clock of `it.effect` on by each of `steps` once the agent has spoken. */
const afterTime = (code, request, steps) => {
  const world = testWorld();
  return Effect.gen(function* () {
    const spoke = yield* Deferred.make();
    const cancel = yield* Deferred.make();
    const onEvent = (event) =>
      event.type === "message" || event.type === "finished" ? Deferred.succeed(spoke, undefined) : Effect.void;
    const fiber = yield* Effect.forkChild(
      dispatch(requestIn(world, code, request), { onEvent, cancel: Deferred.await(cancel) }),
    );
    yield* Deferred.await(spoke);
    for (const step of steps) yield* TestClock.adjust(step);
    // Whatever has not ended the run by now, this does.
    yield* Deferred.succeed(cancel, undefined);
    const outcome = yield* Fiber.join(fiber);
    expect(runningIn(world.repo)).toEqual([]);
    return outcome;
  }).pipe(Effect.provide(world.layer(standIn)));
};

it.effect("ends a run after two hours by default, as a timeout that names the limit", () =>
  Effect.gen(function* () {
    expect(yield* afterTime(STALL, {}, ["2 hours"])).toMatchObject({
      ...KEPT,
      status: "failed",
      failure: { kind: "timeout", message: expect.stringContaining("overall deadline of 2h") },
    });
  }),
);

it.effect("lets a run go on until just before its deadline", () =>
  Effect.gen(function* () {
    expect((yield* afterTime(STALL, {}, ["119 minutes"])).status).toBe("cancelled");
  }),
);

it.effect("never ends a run whose deadline is off", () =>
  Effect.gen(function* () {
    expect((yield* afterTime(STALL, { timeoutMs: null }, ["100 days"])).status).toBe("cancelled");
  }),
);

it.effect("ends a silent agent at the idle limit, and says that it was that one", () =>
  Effect.gen(function* () {
    expect(yield* afterTime(STALL, { idleTimeoutMs: 60_000 }, ["1 minute", "1 minute"])).toMatchObject({
      ...KEPT,
      failure: { kind: "timeout", message: expect.stringContaining("idle limit") },
    });
  }),
);

it.effect("keeps a success when the run is stopped while the agent only lingers", () =>
  Effect.gen(function* () {
    expect(yield* afterTime("await done('ok'); await hang()", {}, [])).toMatchObject({
      status: "succeeded",
      text: "ok",
    });
  }),
);

it.effect("does not take an agent's reply to our stop signal for a success", () =>
  Effect.gen(function* () {
    const code = `process.on("SIGTERM", async () => { await usage({ outputTokens: 9 }); await done(); process.exit(0) }); ${STALL}`;
    expect(yield* afterTime(code, {}, [])).toMatchObject({
      failure: { kind: "cancelled" },
      usage: { outputTokens: 9 },
    });
  }),
);

it("ends a run whose adapter never finishes planning", async () => {
  const { outcome } = await testWorld().run({ ...standIn, plan: () => Effect.never }, { timeoutMs: 50 });
  expect(outcome).toMatchObject({ failure: { kind: "timeout" }, containment: null });
});

it("takes a deadline longer than a timer can hold", async () => {
  const { outcome } = await testWorld().run(standIn, { timeoutMs: 2 ** 32, idleTimeoutMs: 2 ** 32 });
  expect(outcome.status).toBe("succeeded");
});

it("still tells the listener the outcome when the run is interrupted", async () => {
  const world = testWorld();
  const events = [];
  const abort = new AbortController();
  const onEvent = (event) => Effect.sync(() => events.push(event) && event.type === "message" && abort.abort());
  await Effect.runPromiseExit(
    Effect.provide(dispatch(requestIn(world, STALL), { onEvent }), world.layer(standIn)),
    abort,
  );
  expect(events.at(-1).outcome).toMatchObject({ ...KEPT, status: "cancelled", failure: { kind: "cancelled" } });
  expect(runningIn(world.repo)).toEqual([]);
});

it("cancels the run when its stream is left early, however much the agent prints", async () => {
  const world = testWorld();
  const events = dispatchEvents(requestIn(world, "for (;;) await say('more')")).pipe(
    Stream.takeUntil(({ type }) => type === "message"),
  );
  const seen = await Effect.runPromise(Effect.provide(Stream.runCollect(events), world.layer(standIn)));
  expect(seen.at(-1).text).toBe("more");
  expect(runningIn(world.repo)).toEqual([]);
});

it("ends the stream of a whole run with its outcome", async () => {
  const world = testWorld();
  const events = dispatchEvents(requestIn(world, "for (let i = 0; i < 300; i++) await say(String(i)); await done()"));
  const seen = await Effect.runPromise(Effect.provide(Stream.runCollect(events), world.layer(standIn)));
  expect(seen.filter(({ type }) => type === "message")).toHaveLength(300);
  expect(seen.at(-1).outcome.text).toBe("299");
});

it("turns a listener that throws into a warning, and loses nothing", async () => {
  const onEvent = () => JSON.parse("boom");
  const { outcome } = await testWorld().run(standIn, {}, { onEvent });
  expect(outcome).toMatchObject({ status: "succeeded", text: "ok" });
  expect(outcome.warnings).toContainEqual({ kind: "listener-failed", message: expect.stringContaining("boom") });
});

it("gives a listener that is slower than the drain limit every event", async () => {
  const onEvent = (event) => (event.type === "message" && event.text === "a" ? Effect.sleep(2500) : Effect.void);
  const code = "await say('a'); await sleep(50); await done('b')";
  expect((await testWorld().run(standIn, { task: script(code) }, { onEvent })).outcome).toMatchObject({
    status: "succeeded",
    text: "b",
  });
});
