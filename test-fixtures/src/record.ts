import { dirname } from "node:path";
import {
  type Adapter,
  type Channel,
  type DispatchOptions,
  dispatch,
  type Outcome,
  Registry,
  type RunRequest,
} from "@pi-cli-subagent/core";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import { type Script, type ScriptedModel, startScriptedModel } from "@pi-cli-subagent/verify";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Stream from "effect/Stream";
import { makeWorld, PROJECT_ROOT, type World } from "./make-world.ts";
import { pointAt } from "./point-at.ts";
import type { Recording, Recordings, Scenario } from "./recording.ts";

/** Runs one scenario on the real CLI through the production launch, and gives its output with this machine left out. */
export const record = (
  { adapter, normalise = (text) => text }: Recordings,
  scenario: Scenario,
): Promise<Recording & { readonly outcome: Outcome }> =>
  Effect.gen(function* () {
    const world = yield* Effect.acquireRelease(Effect.sync(makeWorld), ({ dispose }) => Effect.sync(dispose));
    const run = Effect.fnUntraced(function* (
      agent: Adapter,
      script: Script,
      request: Partial<RunRequest>,
      options: DispatchOptions,
    ) {
      const server = yield* startScriptedModel(script);
      const model = pointAt(world, adapter, server);
      scenario.setUp?.(world);
      const whole = { agent: adapter.name, task: "Look around.", cwd: world.repo, model, ...request };
      const layer = Layer.merge(sandboxLayer({ env: world.env }), Registry.layer([agent]));
      const sessionDir = `${world.root}/session`;
      return { server, outcome: yield* Effect.provide(dispatch(whole, { sessionDir, ...options }), layer) };
    });

    const earlier = scenario.resumes && (yield* run(adapter, scenario.resumes, {}, {})).outcome;
    const resume = earlier && { runId: earlier.id, sessionId: earlier.sessionId ?? "" };
    const tape: Tape = { lines: [] };
    const cancel = yield* Deferred.make<void>();
    const { server, outcome } = yield* run(
      taped(adapter, tape),
      scenario.script,
      { resume, ...scenario.request },
      {
        format: scenario.format,
        cancel: Deferred.await(cancel),
        onEvent: (event) =>
          scenario.cancelOn?.(event) ? Effect.asVoid(Deferred.succeed(cancel, undefined)) : Effect.void,
      },
    );
    if (!tape.exit) return yield* Effect.die(new Error(`The CLI never started: ${outcome.failure?.message}`));
    const exit = yield* tape.exit;
    const scrub = scrubber(world, server);
    return {
      outcome,
      lines: tape.lines.map((line) => normalise(scrub(line))),
      exit: exit.code === 0 ? undefined : { ...exit, stderr: normalise(scrub(exit.stderr)) },
    };
  }).pipe(Effect.scoped, Effect.runPromise);

interface Tape {
  readonly lines: string[];
  exit?: Channel["exit"];
}

const taped = (adapter: Adapter, tape: Tape): Adapter => ({
  ...adapter,
  plan: (run, host) =>
    Effect.map(adapter.plan(run, host), (launch) => ({
      ...launch,
      talk: (channel) => {
        tape.exit = channel.exit;
        const lines = Stream.tap(channel.lines, (line) => Effect.sync(() => tape.lines.push(line)));
        return launch.talk({ ...channel, lines });
      },
    })),
});

/** The same id gets the same number throughout a recording. */
const scrubber = ({ root }: World, { url, key }: ScriptedModel): ((text: string) => string) => {
  const ids: string[] = [];
  const number = (id: string): string => String(ids.includes(id) ? ids.indexOf(id) + 1 : ids.push(id));
  return (text) =>
    text
      .replaceAll(root, "/example")
      .replaceAll(root.replace(/[^a-z\d]/gi, "-"), "-example")
      .replaceAll(PROJECT_ROOT, "/example/project/")
      .replaceAll(dirname(process.execPath), "/example/node")
      .replaceAll(url, "http://127.0.0.1:1")
      .replaceAll(key, "sk-scripted")
      .replace(/\bsubagent-[\da-f]{12}\b/g, "subagent-run")
      .replace(
        /\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b/g,
        (id) => `00000000-0000-7000-8000-${number(id).padStart(12, "0")}`,
      )
      .replace(/\b(msg|toolu|call|resp|req)_[\da-f]{8,}\b/g, (id, kind) => `${kind}_${number(id)}`)
      .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "2026-01-01T00:00:00.000Z")
      .replace(/"(\w+(?:_ms|Ms))":[\d.]+/g, '"$1":0');
};
