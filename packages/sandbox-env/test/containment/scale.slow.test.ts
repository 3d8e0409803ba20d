import { readdirSync } from "node:fs";
import { collect } from "@pi-cli-subagent/core";
import { namesIn } from "@pi-cli-subagent/test-fixtures/descendants";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { childrenOf } from "../../src/containment/process-table.ts";
import { containedWorld, sh } from "./support.ts";

const held = () => ({
  descriptors: readdirSync("/proc/self/fd").length,
  listeners: process.eventNames().map((name) => [name, process.listenerCount(name)]),
  children: childrenOf(process.pid).length,
});

test.each([
  ["pid-namespace", 1000],
  ["subreaper", 50],
  ["process-group", 50],
] as const)("in %s, %d runs, ended and cancelled, leave no descriptor, listener or child", async (tier, count) => {
  const { spawn, complete, repo } = containedWorld({ tier, fenced: false, platform: "linux" });
  await complete(sh(":"));
  const before = held();
  for (let run = 0; run < count; run += 2) {
    await Promise.all([complete(sh(":")), Effect.runPromise(Effect.scoped(spawn(sh("exec sleep 601"))))]);
  }
  await expect.poll(held).toEqual(before);
  expect(namesIn(repo)).toEqual([]);
});

test("64 runs at once each get their own answer and exit code", async () => {
  const { spawn, repo } = containedWorld({ tier: "pid-namespace", fenced: true, platform: "linux" });
  const numbers = Array.from({ length: 64 }, (_, index) => index);
  const all = Effect.gen(function* () {
    const start = () => spawn(sh("setsid -f sleep 602; read n; echo $n; exit $n"));
    const children = yield* Effect.forEach(numbers, start, { concurrency: "unbounded" });
    return yield* Effect.forEach(children, (child, index) => collect(child, `${index}\n`), {
      concurrency: "unbounded",
    });
  });
  const results = await Effect.runPromise(Effect.scoped(all));
  expect(results.map(({ code, stdout }) => [code, Number(stdout)])).toEqual(numbers.map((each) => [each, each]));
  expect(namesIn(repo)).toEqual([]);
});
