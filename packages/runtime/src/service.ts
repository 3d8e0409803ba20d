import { Registry, type RunEvent, Sandbox } from "@pi-cli-subagent/core";
import { streamEvents } from "@pi-cli-subagent/core/internal";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import type { VerifyReport } from "@pi-cli-subagent/verify";
import type { Applied, ApplyConflict, Change, ChangeOptions } from "@pi-cli-subagent/worktree";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Stream from "effect/Stream";
import { background } from "./background.ts";
import { apply, diff, discard } from "./changes.ts";
import { type DoctorOptions, type DoctorReport, doctor } from "./doctor.ts";
import { cancel, type ListOptions, list, logs, type RunList, show, wait } from "./history.ts";
import type { Job, JobResult } from "./jobs/job.ts";
import { type PerformOptions, perform } from "./jobs/perform.ts";
import type { CallError } from "./jobs/planned.ts";
import { type Services, type SubagentOptions, User, userLayer } from "./layer.ts";
import { type Pruned, type PruneOptions, prune } from "./prune/prune.ts";
import type { Offer } from "./tools/definitions.ts";
import { type VerifyOptions, verifyAgents } from "./verify.ts";

type Answer<A> = Effect.Effect<A, CallError>;

/** Everything that the apps can do. An `id` is a run's or a group's, or a unique prefix of one. */
export interface SubagentShape {
  /** Blocks until every run of the call has ended. A run that fails is in the result, not in the error channel. */
  readonly perform: (job: Job, options?: Omit<PerformOptions, "isBackground">) => Answer<JobResult>;
  /** The same call as a stream. Each run ends in its outcome, and ending the stream early cancels them. */
  readonly events: (job: Job, options?: Pick<PerformOptions, "cancel">) => Stream.Stream<RunEvent, CallError>;
  /** Gives the runs as queued, and leaves them to a worker that outlives this process. */
  readonly background: (job: Job) => Answer<JobResult>;
  readonly list: (options?: ListOptions) => Answer<RunList>;
  readonly show: (id: string) => Answer<JobResult>;
  readonly wait: (id: string) => Answer<JobResult>;
  /** Returns once the runs have ended. */
  readonly cancel: (id: string) => Answer<JobResult>;
  readonly logs: (
    id: string,
    options?: { readonly follow?: boolean | undefined },
  ) => Stream.Stream<RunEvent, CallError>;
  readonly diff: (id: string, options?: ChangeOptions) => Answer<Change>;
  readonly apply: (id: string, options?: ChangeOptions) => Effect.Effect<Applied, CallError | ApplyConflict>;
  readonly discard: (id: string) => Answer<void>;
  readonly prune: (options?: PruneOptions) => Answer<Pruned>;
  readonly doctor: (options?: DoctorOptions) => Answer<DoctorReport>;
  readonly verify: (options?: VerifyOptions) => Answer<VerifyReport>;
  /** The agents' names, and whether tools may write. It loads the plugins. */
  readonly offer: () => Answer<Offer>;
}

export class Subagent extends Context.Service<Subagent, SubagentShape>()("@pi-cli-subagent/runtime/Subagent") {
  /** The one production layer. Each call reads the settings again, so a long-lived host follows an edit. */
  static layer(options: SubagentOptions = {}): Layer.Layer<Subagent> {
    const make = Effect.map(Sandbox, (sandbox) => {
      const services = (given: SubagentOptions) =>
        Layer.provideMerge(userLayer(given), Layer.succeed(Sandbox, sandbox));
      return over(services(options), services({ env: options.env, settings: {} }));
    });
    return Layer.provide(Layer.effect(Subagent, make), sandboxLayer(options));
  }
}

const offer = Effect.gen(function* () {
  const { allowWrite = false } = (yield* User).settings.values;
  return { agents: yield* (yield* Registry).names, allowWrite };
});

type ServicesLayer = Layer.Layer<Services, CallError>;

/** What only reads or ends runs gets no settings, so that a typo in them cannot keep a run from being cancelled. */
const over = (services: ServicesLayer, withoutSettings: ServicesLayer): SubagentShape => {
  const providing =
    (layer: ServicesLayer) =>
    <Args extends unknown[], A, E>(call: (...args: Args) => Effect.Effect<A, E, Services>) =>
    (...args: Args): Effect.Effect<A, E | CallError> =>
      Effect.provide(call(...args), layer, { local: true });
  const [provided, onRecords] = [providing(services), providing(withoutSettings)];
  return {
    perform: provided(perform),
    events: (job, options) => streamEvents((onEvent) => provided(perform)(job, { ...options, onEvent })),
    background: provided(background),
    list: onRecords(list),
    show: onRecords(show),
    wait: onRecords(wait),
    cancel: onRecords(cancel),
    logs: (id, options) => Stream.provide(logs(id, options), withoutSettings, { local: true }),
    diff: onRecords(diff),
    apply: onRecords(apply),
    discard: onRecords(discard),
    prune: provided(prune),
    doctor: provided(doctor),
    verify: provided(verifyAgents),
    offer: provided(() => offer),
  };
};
