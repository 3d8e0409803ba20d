import type { RunEvent, Warning } from "@pi-cli-subagent/core";
import { queuedOutcome } from "@pi-cli-subagent/core/internal";
import { type Observer, PluginHost } from "@pi-cli-subagent/plugin-host";
import { until } from "@pi-cli-subagent/test-fixtures/descendants";
import { withHost } from "@pi-cli-subagent/test-fixtures/plugins";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { expect, onTestFinished, test, vi } from "vitest";

const stamp = { runId: "run1", at: "2026-01-01T00:00:00.000Z" };
const message = (text: string): RunEvent => ({ ...stamp, type: "message", text });
const outcome = queuedOutcome({ agent: "a", task: "Look.", cwd: "/" }, "read-only", 0);
const last: RunEvent = { ...stamp, type: "outcome", outcome };

type Tell = (event: RunEvent) => Promise<ReadonlyArray<Warning>>;

/** One run under a plugin for each observer. It gives the warnings that came too late for the outcome. */
const observed = async (observers: Record<string, Observer>, run: (tell: Tell) => Promise<unknown>) => {
  const world = testWorld(null);
  vi.stubGlobal("observers", observers);
  const late = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => {
    late.mockRestore();
    vi.unstubAllGlobals();
  });
  const plugins = Object.keys(observers).map((name) => {
    const code = `export default { apiVersion: 1, name: "${name}", observers: [globalThis.observers.${name}] };`;
    world.write({ [`~/${name}.mjs`]: code });
    return `./${name}.mjs`;
  });
  const effect = PluginHost.use(({ observer }) =>
    Effect.flatMap(observer, (notify) => Effect.promise(() => run((event) => Effect.runPromise(notify(event))))),
  );
  await withHost({ plugins, from: world.home }, Effect.scoped(effect));
  return late.mock.calls.map(([text]) => text);
};

test("observers get their own copies in order, and the outcome gets out before the scope closes", async () => {
  const heard: unknown[] = [];
  const late = await observed(
    {
      vandal: {
        onEvent: (event) => Object.assign(event, { text: "" }),
        onOutcome: (it) => Object.assign(it, { id: "" }),
      },
      slow: {
        onEvent: (event) => heard.push(event),
        onOutcome: (it) => new Promise((resolve) => setTimeout(() => resolve(heard.push(it)), 50)),
      },
    },
    async (tell) => [await tell(message("one")), await tell(message("two")), await tell(last)],
  );
  expect(heard).toEqual([message("one"), message("two"), last, outcome]);
  expect(outcome.id).not.toBe("");
  expect(late).toEqual([]);
});

test("an observer that throws is named once, and still hears the rest", async () => {
  let calls = 0;
  const warnings: Warning[] = [];
  const onEvent = (): Promise<never> => Promise.reject(new Error(`No route ${++calls}`));
  const late = await observed({ bad: { onEvent } }, async (tell) => {
    warnings.push(...(await tell(message("one"))), ...(await tell(message("two"))));
    await until(() => calls === 2);
    warnings.push(...(await tell(last)));
  });
  expect(warnings).toEqual([
    { kind: "plugin-failed", message: 'The plugin "./bad.mjs" has an observer that threw: No route 1' },
  ]);
  expect([calls, late]).toEqual([3, []]);
});

test("an observer that never returns holds up neither the run nor another observer", async () => {
  const onOutcome = vi.fn();
  const late = await observed({ hung: { onEvent: () => new Promise(() => {}) }, good: { onOutcome } }, (tell) =>
    tell(last),
  );
  expect(onOutcome).toHaveBeenCalledOnce();
  expect(late).toEqual([expect.stringMatching(/^The plugin "\.\/hung\.mjs" was still busy 3s after the run/)]);
});

test("an observer that falls behind misses events, but never the outcome", async () => {
  const heard: string[] = [];
  const warnings: Warning[] = [];
  const { promise, resolve } = Promise.withResolvers<void>();
  await observed({ slow: { onEvent: ({ type }) => promise.then(() => heard.push(type)) } }, async (tell) => {
    for (let count = 0; count < 100; count++) warnings.push(...(await tell(message("x".repeat(1_000_000)))));
    await tell(last);
    resolve();
  });
  expect(heard).toEqual([...Array(8).fill("message"), "outcome"]);
  expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining('"./slow.mjs" is too slow')]);
});
