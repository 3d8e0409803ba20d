import { Registry, type RunEvent, Sandbox } from "@pi-cli-subagent/core";
import { streamEvents } from "@pi-cli-subagent/core/internal";
import type { CallError, Job, Services, SubagentOptions, TaggedResult } from "@pi-cli-subagent/jobs";
import * as Jobs from "@pi-cli-subagent/jobs";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import type { VerifyReport } from "@pi-cli-subagent/verify";
import type { Applied, ApplyConflict, ApplyOptions, Change, ChangeOptions } from "@pi-cli-subagent/worktree";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Stream from "effect/Stream";
import { background } from "./background.ts";
import { type DoctorOptions, type DoctorReport, doctor } from "./doctor.ts";
import { type HookListeners, type HookOptions, type HookResult, runHook, wantsStopReview } from "./hooks/index.ts";
import { type SetupOptions, type SetupResult, setUpHost } from "./hosts/index.ts";
import { userLayer } from "./layer.ts";
import type { Offer } from "./tools/definitions.ts";
import { type VerifyOptions, verifyAgents } from "./verify.ts";

type Answer<A> = Effect.Effect<A, CallError>;

/** Everything that the apps can do. An `id` is a run's or a group's, a unique prefix of one, or `last`. */
export interface Calls<Result> {
  /** Blocks until every run of the call has ended. A run that fails is in the result, not in the error channel. */
  readonly perform: (job: Job, options?: Omit<Jobs.PerformOptions, "isBackground">) => Answer<Result>;
  /** The same call as a stream. Each run ends in its outcome, and ending the stream early cancels them. */
  readonly events: (job: Job, options?: Pick<Jobs.PerformOptions, "cancel">) => Stream.Stream<RunEvent, CallError>;
  /** Gives the runs as queued, and leaves them to a worker that outlives this process. */
  readonly background: (job: Job) => Answer<Result>;
  readonly list: (options?: Jobs.ListOptions) => Answer<Jobs.RunList>;
  /** Tokens and cost from the records, by agent, model and repository. */
  readonly usage: (options?: Jobs.UsageOptions) => Answer<Jobs.UsageReport>;
  readonly show: (id: string) => Answer<Result>;
  readonly wait: (id: string) => Answer<Result>;
  /** Returns once the runs have ended. */
  readonly cancel: (id: string) => Answer<Result>;
  readonly logs: (
    id: string,
    options?: { readonly follow?: boolean | undefined },
  ) => Stream.Stream<RunEvent, CallError>;
  readonly diff: (id: string, options?: ChangeOptions) => Answer<Change>;
  /** The size, check and usage of each worktree of a run or a group. */
  readonly diffStat: (id: string, options?: ChangeOptions) => Answer<ReadonlyArray<Jobs.Attempt>>;
  readonly apply: (id: string, options?: ApplyOptions) => Effect.Effect<Applied, CallError | ApplyConflict>;
  readonly discard: (id: string) => Answer<void>;
  /** Sets a finding aside in the repository's later reviews. It loosens a gate, so only the user may ask for it. */
  readonly dismiss: (finding: string, options?: Jobs.DismissOptions) => Answer<Jobs.Dismissal>;
  readonly undoDismissal: (finding: string, options?: Jobs.DismissalOptions) => Answer<{ readonly id: string }>;
  readonly listDismissals: (options?: Jobs.DismissalOptions) => Answer<Jobs.DismissalList>;
  /** The body of a git hook, or of a host agent's stop hook. Only a git hook can fail, which must refuse too. */
  readonly hook: (options: HookOptions, listeners?: HookListeners) => Answer<HookResult>;
  /** Registers the MCP server in a host, for all of the user's projects. */
  readonly setup: (options: SetupOptions) => Answer<SetupResult>;
  readonly prune: (options?: Jobs.PruneOptions) => Answer<Jobs.Pruned>;
  readonly doctor: (options?: DoctorOptions) => Answer<DoctorReport>;
  readonly verify: (options?: VerifyOptions) => Answer<VerifyReport>;
  /** The agents' names, and whether tools may write. It loads the plugins. */
  readonly offer: () => Answer<Offer>;
}

interface AppCalls extends Calls<TaggedResult> {
  /** Turns `last` into an id. An app does so once, so that a newer call cannot take its place between two steps. */
  readonly resolveId: (id: string, cwd?: string) => Answer<string>;
  /** For a host that has no hook to install: whether the `stopReview` setting is on in a folder. */
  readonly wantsStopReview: (cwd: string) => Effect.Effect<boolean>;
}

/** What our own apps call. Unlike the public `Subagent`, its results are tagged. */
export class Operations extends Context.Service<Operations, AppCalls>()("@pi-cli-subagent/runtime/Operations") {
  static layer(options: SubagentOptions = {}): Layer.Layer<Operations> {
    const make = Effect.map(Sandbox, (sandbox) => operationsOver(sandbox, options));
    return Layer.provide(Layer.effect(Operations, make), sandboxLayer(options));
  }
}

const offer = Effect.gen(function* () {
  const { allowWrite = false } = (yield* Jobs.User).settings.values;
  return { agents: yield* (yield* Registry).names, allowWrite };
});

const operationsOver = (sandbox: Sandbox["Service"], options: SubagentOptions): AppCalls => {
  const withoutSettings =
    <Args extends unknown[], A, E>(call: (...args: Args) => Effect.Effect<A, E, Sandbox>) =>
    (...args: Args): Effect.Effect<A, E> =>
      Effect.provideService(call(...args), Sandbox, sandbox);
  const withSettings = <Args extends unknown[], A, E>(call: (...args: Args) => Effect.Effect<A, E, Services>) =>
    withoutSettings((...args: Args) => Effect.provide(call(...args), userLayer(options), { local: true }));
  return {
    perform: withSettings(Jobs.perform),
    events: (job, options) => streamEvents((onEvent) => withSettings(Jobs.perform)(job, { ...options, onEvent })),
    background: withSettings(background),
    list: withoutSettings(Jobs.list),
    usage: withoutSettings(Jobs.usage),
    resolveId: withoutSettings(Jobs.resolveId),
    show: withoutSettings(Jobs.show),
    wait: withoutSettings(Jobs.wait),
    cancel: withoutSettings(Jobs.cancel),
    logs: (id, options) => Stream.provideService(Jobs.logs(id, options), Sandbox, sandbox),
    diff: withoutSettings(Jobs.diff),
    diffStat: withoutSettings(Jobs.diffStat),
    apply: withoutSettings(Jobs.apply),
    discard: withoutSettings(Jobs.discard),
    dismiss: withoutSettings(Jobs.dismiss),
    undoDismissal: withoutSettings(Jobs.undoDismissal),
    listDismissals: withoutSettings(Jobs.listDismissals),
    hook: withoutSettings((hook: HookOptions, listeners?: HookListeners) => runHook(options, hook, listeners)),
    wantsStopReview: withoutSettings((cwd: string) => wantsStopReview(options, cwd)),
    setup: withSettings(setUpHost),
    prune: withSettings(Jobs.prune),
    doctor: withSettings(doctor),
    verify: withSettings(verifyAgents),
    offer: withSettings(() => offer),
  };
};
