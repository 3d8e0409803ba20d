import { InvalidRequest, type Listener, type Outcome, type RunEvent } from "@pi-cli-subagent/core";
import { streamEvents } from "@pi-cli-subagent/core/internal";
import type {
  Attempt,
  Dismissal,
  DismissalList,
  DismissalOptions,
  DismissOptions,
  Job,
  JobOf,
  JobResult,
  ListOptions,
  Pruned,
  PruneOptions,
  RunList,
  SubagentOptions,
  UsageOptions,
  UsageReport,
} from "@pi-cli-subagent/jobs";
import type { FixResult, FixRound, FullReport } from "@pi-cli-subagent/review";
import type { VerifyReport } from "@pi-cli-subagent/verify";
import type { Applied, ApplyOptions, Change, ChangeOptions } from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Stream from "effect/Stream";
import type { DoctorOptions, DoctorReport } from "./doctor.ts";
import type { HookOptions, HookResult } from "./hooks/index.ts";
import type { SetupOptions, SetupResult } from "./hosts/index.ts";
import { Operations } from "./operations.ts";
import { type SubagentShape, withUntaggedResults } from "./service.ts";
import { aborted, type HostSession, openHostSession } from "./session.ts";
import type { Offer } from "./tools/definitions.ts";
import type { VerifyOptions } from "./verify.ts";

export interface Abortable {
  readonly signal?: AbortSignal | undefined;
}

/**
 * An abort cancels the call's runs, and the promise resolves with their outcomes once their processes are gone.
 * Before the call has any runs, it rejects with a `RunError` of kind `cancelled`.
 */
export interface CallOptions extends Abortable {
  readonly onEvent?: ((event: RunEvent) => void) | undefined;
}

export interface FixOptions extends CallOptions {
  /** Hears the start, and then each round as it ends. */
  readonly onRound?: ((round: FixRound) => void) | undefined;
}

type Runs = { readonly runs: ReadonlyArray<Outcome> };
type Call<Kind extends Job["kind"], Result> = (
  job: Omit<JobOf<Kind>, "kind">,
  options?: CallOptions,
) => Promise<Result>;

/** `Subagent` for people who do not use Effect. A wrong call rejects, with `message` and `hint`; a failed run does not. */
export interface SubagentClient {
  readonly run: Call<"run", Runs>;
  readonly implement: Call<"implement", Runs>;
  readonly resume: Call<"resume", Runs>;
  readonly review: (job?: Omit<JobOf<"review">, "kind">, options?: CallOptions) => Promise<FullReport>;
  /** Reviews, fixes, checks and reviews again in one worktree. Only a `stop` of `clean` is a pass. */
  readonly fix: (job: Omit<JobOf<"fix">, "kind">, options?: FixOptions) => Promise<FixResult>;
  /** Leaving the loop early cancels the runs. After an abort it goes on to their outcomes. */
  readonly events: (job: Job, options?: Abortable) => AsyncIterable<RunEvent>;
  readonly background: (job: Job) => Promise<JobResult>;
  readonly list: (options?: ListOptions) => Promise<RunList>;
  /** Tokens and cost from the records, by agent, model and repository. */
  readonly usage: (options?: UsageOptions) => Promise<UsageReport>;
  readonly show: (id: string) => Promise<JobResult>;
  /** An abort ends the wait, with the runs as they stand, and leaves them running. */
  readonly wait: (id: string, options?: Abortable) => Promise<JobResult>;
  readonly cancel: (id: string) => Promise<JobResult>;
  readonly logs: (
    id: string,
    options?: Abortable & { readonly follow?: boolean | undefined },
  ) => AsyncIterable<RunEvent>;
  readonly diff: (id: string, options?: ChangeOptions) => Promise<Change>;
  /** The size, check and usage of each worktree of a run or a group. */
  readonly diffStat: (id: string, options?: ChangeOptions) => Promise<ReadonlyArray<Attempt>>;
  readonly apply: (id: string, options?: ApplyOptions) => Promise<Applied>;
  readonly discard: (id: string) => Promise<void>;
  /** Sets a finding aside in the repository's later reviews. It loosens a gate, so never offer it to a model. */
  readonly dismiss: (finding: string, options?: DismissOptions) => Promise<Dismissal>;
  readonly undoDismissal: (finding: string, options?: DismissalOptions) => Promise<{ readonly id: string }>;
  readonly listDismissals: (options?: DismissalOptions) => Promise<DismissalList>;
  /** The body of a git hook, or of a host agent's stop hook. Only a git hook can reject, which must refuse too. */
  readonly hook: (hook: HookOptions, options?: CallOptions) => Promise<HookResult>;
  /** Registers the MCP server in a host, for all of the user's projects. */
  readonly setup: (options: SetupOptions) => Promise<SetupResult>;
  readonly prune: (options?: PruneOptions) => Promise<Pruned>;
  readonly doctor: (options?: DoctorOptions) => Promise<DoctorReport>;
  readonly verify: (options?: VerifyOptions) => Promise<VerifyReport>;
  readonly offer: () => Promise<Offer>;
  /** Cancels every run that is not in the background, and resolves when their processes are gone. */
  readonly close: () => Promise<void>;
}

const listenerOf = (onEvent: CallOptions["onEvent"]): Listener | undefined =>
  onEvent && ((event) => Effect.sync(() => onEvent(event)));

/** Starts no process and reads no file until it is used. */
export const createSubagent = (options: SubagentOptions = {}): SubagentClient => {
  const { runtime, closing, fork, run, close } = openHostSession(options);
  const via =
    (start: HostSession["run"]) =>
    <A, E>(call: (subagent: SubagentShape) => Effect.Effect<A, E>): Promise<A> =>
      closing.aborted
        ? Promise.reject(new InvalidRequest({ message: "This client is closed.", hint: "Call createSubagent again." }))
        : start(Operations.use((calls) => call(withUntaggedResults(calls))));
  // `close` interrupts the first kind of call, and lets the second end by itself.
  const [use, awaited] = [via(runtime.runPromise), via(run)];
  const stopped = (signal: AbortSignal | undefined): Effect.Effect<void> =>
    Effect.race(aborted(signal), aborted(closing));
  const iterate = <A, E>(call: (subagent: SubagentShape) => Stream.Stream<A, E>): AsyncIterable<A> => ({
    async *[Symbol.asyncIterator]() {
      yield* Stream.toAsyncIterable(await use((subagent) => Effect.succeed(call(subagent))));
    },
  });
  const perform = (job: Job, { signal, onEvent, onRound }: FixOptions = {}): Promise<JobResult> =>
    awaited((subagent) =>
      subagent.perform(job, {
        cancel: stopped(signal),
        onEvent: listenerOf(onEvent),
        onRound: (round) => Effect.sync(() => onRound?.(round)),
      }),
    );
  const events = (job: Job, { signal }: Abortable = {}): AsyncIterable<RunEvent> =>
    iterate((subagent) =>
      streamEvents((offer) => {
        // A reader that has stalled must not hold up `close`.
        const onEvent: Listener = (event) => Effect.raceFirst(offer(event), aborted(closing));
        const call = Effect.sync(() => fork(subagent.perform(job, { cancel: stopped(signal), onEvent })));
        return Effect.acquireUseRelease(call, Fiber.join, Fiber.interrupt);
      }),
    );

  return {
    run: (job, call) => perform({ ...job, kind: "run" }, call),
    implement: (job, call) => perform({ ...job, kind: "implement" }, call),
    resume: (job, call) => perform({ ...job, kind: "resume" }, call),
    review: (job, call) => perform({ ...job, kind: "review" }, call) as Promise<FullReport>,
    fix: (job, call) => perform({ ...job, kind: "fix" }, call) as Promise<FixResult>,
    events,
    background: (job) => awaited((subagent) => subagent.background(job)),
    list: (list) => use((subagent) => subagent.list(list)),
    usage: (usage) => use((subagent) => subagent.usage(usage)),
    show: (id) => use((subagent) => subagent.show(id)),
    wait: (id, { signal } = {}) =>
      awaited((subagent) => Effect.raceFirst(subagent.wait(id), Effect.andThen(stopped(signal), subagent.show(id)))),
    cancel: (id) => use((subagent) => subagent.cancel(id)),
    logs: (id, { signal, follow } = {}) =>
      iterate((subagent) => Stream.interruptWhen(subagent.logs(id, { follow }), stopped(signal))),
    diff: (id, change) => use((subagent) => subagent.diff(id, change)),
    diffStat: (id, change) => use((subagent) => subagent.diffStat(id, change)),
    apply: (id, change) => awaited((subagent) => subagent.apply(id, change)),
    discard: (id) => use((subagent) => subagent.discard(id)),
    dismiss: (finding, dismiss) => awaited((subagent) => subagent.dismiss(finding, dismiss)),
    undoDismissal: (finding, undo) => awaited((subagent) => subagent.undoDismissal(finding, undo)),
    listDismissals: (list) => use((subagent) => subagent.listDismissals(list)),
    hook: (hook, { signal, onEvent } = {}) =>
      awaited((subagent) => subagent.hook(hook, { cancel: stopped(signal), onEvent: listenerOf(onEvent) })),
    setup: (setup) => awaited((subagent) => subagent.setup(setup)),
    prune: (prune) => use((subagent) => subagent.prune(prune)),
    doctor: (doctor) => use((subagent) => subagent.doctor(doctor)),
    verify: (verify) => use((subagent) => subagent.verify(verify)),
    offer: () => use((subagent) => subagent.offer()),
    close,
  };
};
