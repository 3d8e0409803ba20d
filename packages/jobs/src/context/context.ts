import { join } from "node:path";
import { type Listener, type Outcome, RunError } from "@pi-cli-subagent/core";
import { CANCELLED, withGracefulCancel } from "@pi-cli-subagent/core/internal";
import type { FixResult, FixRound } from "@pi-cli-subagent/review";
import { type FileError, newId, removeFolder } from "@pi-cli-subagent/system";
import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import { settingsIn } from "../call/merge-settings.ts";
import type { Anchored, CallFields } from "../call/paths.ts";
import { type Services, User } from "../call/user.ts";
import type { CallError, TaggedResult } from "../result.ts";
import { type StateFolders, stateFolders } from "../stored/folders.ts";
import { Budget } from "./budget.ts";

export interface PerformOptions {
  /** Hears each step's runs once they have ids and records, before any of them starts. */
  readonly onQueued?: ((runs: ReadonlyArray<Outcome>, step?: string) => Effect.Effect<void>) | undefined;
  readonly onEvent?: Listener | undefined;
  /** Hears each round of a fix, once it is stored. */
  readonly onRound?: ((round: FixRound, failOn: FixResult["failOn"]) => Effect.Effect<void>) | undefined;
  /** When this completes, every run is cancelled, and the result is returned as usual. */
  readonly cancel?: Effect.Effect<void> | undefined;
  /** Background jobs must be recorded, since nothing else can return their answer. */
  readonly isBackground?: boolean | undefined;
}

/** What the steps of one job share. */
export interface JobContext extends Omit<PerformOptions, "cancel"> {
  /** Its runs have this as their `groupId`. */
  readonly id: string;
  readonly user: User["Service"];
  readonly folders: StateFolders;
  /** The job's own record. */
  readonly folder: string;
  /** Closes when the job has its result. Records belong to it, so a step may have a shorter scope of its own. */
  readonly scope: Scope.Scope;
  /** Completes when the caller cancels or is interrupted, or when any process cancels the job's group. */
  readonly cancelled: Effect.Effect<void>;
  readonly cancel: Effect.Effect<void>;
  /** No further step should start then. */
  readonly isCancelled: () => boolean;
  /** What has been recorded so far: the job itself, and how many runs in all its steps. */
  readonly recorded: { job?: Result.Result<void, FileError>; runs: number };
  /** Its limit on tokens is set from the call. A program may add a cost limit and a deadline for all its steps. */
  readonly budget: Budget;
  /** The logins of all its agents. None appears in any of its runs, whose task may hold another's. */
  readonly secrets: Set<string>;
  /** Done once it has runs. From then on a cancel ends those, and the job still gives its result. */
  readonly queued: Deferred.Deferred<void>;
}

export const timeNow: Effect.Effect<string> = Effect.map(Clock.currentTimeMillis, (now) => new Date(now).toISOString());

export type Step<A> = Effect.fn.Return<A, CallError, Services | Scope.Scope>;

/** A job's program: its steps, top to bottom. */
export type Program = Step<TaggedResult>;

/** Runs a program in a new context. What it acquires, such as records and snapshots, lasts until it has its result. */
export const withJob = <A>(
  { cancel, ...options }: PerformOptions,
  program: (job: JobContext) => Effect.Effect<A, CallError, Services | Scope.Scope>,
): Effect.Effect<A, CallError, Services> =>
  withGracefulCancel(
    cancel,
    Effect.fnUntraced(function* (cancelledByCaller) {
      const [id, user, folders, queued] = [newId(), yield* User, yield* stateFolders, yield* Deferred.make<void>()];
      const [folder, secrets] = [join(folders.jobs, id), new Set<string>()];
      const [scope, stop] = [yield* Effect.scope, yield* Deferred.make<void>()];
      const [cancelled, cancel] = [Deferred.await(stop), Effect.asVoid(Deferred.succeed(stop, undefined))];
      yield* Effect.forkScoped(Effect.andThen(cancelledByCaller, cancel), { startImmediately: true });
      const cancelling = { cancelled, cancel, isCancelled: () => Deferred.isDoneUnsafe(stop) };
      const [recorded, budget] = [{ runs: 0 }, new Budget()];
      const job = { ...options, ...cancelling, id, user, folders, folder, scope, recorded, budget, secrets, queued };
      const cancelledEarly = Effect.flatMap(cancelled, () =>
        Deferred.isDoneUnsafe(queued) ? Effect.never : Effect.fail(new RunError(CANCELLED)),
      );
      return yield* Effect.raceFirst(cancelledEarly, program(job));
    }, Effect.scoped),
  );

/** Where a snapshot of this job's may be made. Whatever is there goes when the scope closes. */
export const snapshotFolder = (job: JobContext, name: string = job.id): Effect.Effect<string, never, Scope.Scope> =>
  Effect.acquireRelease(Effect.succeed(join(job.folders.snapshots, name)), (folder) =>
    Effect.ignore(removeFolder(folder)),
  );

/** Sets the job's limit on tokens from the call, or else from the settings for its folder. */
export const limitTokens = (job: JobContext, { cwd, maxTokens }: Anchored<CallFields>): Effect.Effect<void> =>
  job.budget.limit({ maxTokens: maxTokens === undefined ? (settingsIn(job.user, cwd).maxTokens ?? null) : maxTokens });
