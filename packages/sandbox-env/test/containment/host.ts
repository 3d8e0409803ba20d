// A real host for one run. A file in the repository ends the run: `cancel`, `deadline` or `shutdown`.
// It talks through files because Windows Node cannot use a Linux pipe, and stays up until the repository is gone.
// It handles no signal, so that only containment stands between a signal and an orphan.
import { existsSync, writeSync } from "node:fs";
import { join } from "node:path";
import { type Adapter, dispatch, Registry, type RunRequest } from "@pi-cli-subagent/core";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import { standIn } from "@pi-cli-subagent/test-fixtures/stand-in";
import * as Clock from "effect/Clock";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as ManagedRuntime from "effect/ManagedRuntime";

export interface HostSpec {
  readonly request: Omit<RunRequest, "agent">;
  readonly command: Adapter["command"];
  /** The platform to pose as. */
  readonly platform?: string;
  /** Whether the agent stops writes by itself, and so may run with no fence. */
  readonly guardsItself?: boolean;
  readonly env?: Record<string, string>;
  readonly listenerThrows?: boolean;
}

const spec: HostSpec = JSON.parse(process.argv[2] ?? "");
if (spec.platform) Object.defineProperty(process, "platform", { value: spec.platform });

setInterval(() => existsSync(spec.request.cwd) || process.exit(), 1000);
const told = (word: string): Promise<void> =>
  new Promise((resolve) => setInterval(() => existsSync(join(spec.request.cwd, word)) && resolve(), 20));
const [cancel, deadline, shutdown] = [told("cancel"), told("deadline"), told("shutdown")];

const adapter: Adapter = {
  ...standIn,
  command: spec.command,
  plan: (run, host) =>
    Effect.map(standIn.plan(run, host), (launch) => ({
      ...launch,
      env: spec.env,
      enforces: spec.guardsItself ? { writes: "tool-policy" } : {},
    })),
};

// The two hours of the default deadline pass on request. Every shorter wait is real.
const real = Effect.runSync(Clock.Clock);
const clock: Clock.Clock = Object.assign(Object.create(real), {
  sleep: (time: Duration.Duration) => (Duration.toHours(time) > 1 ? Effect.promise(() => deadline) : real.sleep(time)),
});

const runtime = ManagedRuntime.make(Layer.merge(sandboxLayer(), Registry.layer([adapter])));
void shutdown.then(() => runtime.dispose());
const run = dispatch(
  { ...spec.request, agent: adapter.name },
  {
    cancel: Effect.promise(() => cancel),
    onEvent: (event) =>
      Effect.sync(() => {
        if (event.type === "outcome") writeSync(1, `${JSON.stringify(event.outcome)}\n`);
        else if (spec.listenerThrows) throw new Error("The listener broke.");
      }),
  },
);
const exit = await runtime.runPromiseExit(Effect.provideService(run, Clock.Clock, clock));
writeSync(1, `${exit._tag === "Failure" ? exit.cause : ""}\nover\n`);
