import { expect, it } from "@effect/vitest";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as TestClock from "effect/testing/TestClock";
import { Budget } from "../src/context/budget.ts";

const costing = (costUsd: number) => ({
  inputTokens: null,
  cacheReadTokens: null,
  cacheWriteTokens: null,
  outputTokens: null,
  costUsd,
});

it.effect("a cost limit counts each run's latest total, and gives a run only what is left", () =>
  Effect.gen(function* () {
    const budget = new Budget();
    yield* budget.limit({ maxCostUsd: 2 });
    const [first, second] = [budget.shareFor("first"), budget.shareFor("second")];
    expect([first.spend(costing(1)), first.spend(costing(1.5)), yield* budget.spent].filter(Boolean)).toEqual([]);
    const capped = (maxCostUsd?: number) => budget.capCost({ agent: "a", task: "t", cwd: "/", maxCostUsd }).maxCostUsd;
    expect([capped(), capped(2), capped(0.25)]).toEqual([0.5, 0.5, 0.25]);
    expect(second.spend(costing(1))?.message).toBe("The call has cost $2.50, and its limit is $2.00.");
    expect([(yield* first.whenPassed).kind, (yield* budget.spent)?.kind]).toEqual(["over-budget", "over-budget"]);
  }),
);

it.effect("a deadline runs from when it is set, for a step that starts later too", () =>
  Effect.gen(function* () {
    const budget = new Budget();
    yield* budget.limit({ timeoutMs: 60_000 });
    yield* TestClock.adjust(59_000);
    const step = yield* Effect.forkChild(budget.expired, { startImmediately: true });
    expect(yield* budget.spent).toBeUndefined();
    yield* TestClock.adjust(1000);
    expect([(yield* Fiber.join(step)).kind, (yield* budget.spent)?.kind]).toEqual(["timeout", "timeout"]);
  }),
);
