import { join } from "node:path";
import { type Listener, type Outcome, RunError } from "@pi-cli-subagent/core";
import { CANCELLED, withGracefulCancel } from "@pi-cli-subagent/core/internal";
import { newId } from "@pi-cli-subagent/system";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { type Services, User } from "../call/user.ts";
import type { CallError, TaggedResult } from "../result.ts";
import { type StateFolders, stateFolders } from "../stored/folders.ts";

export interface PerformOptions {
  /** Hears the runs once they have ids and records, before any starts. */
  readonly onQueued?: ((runs: ReadonlyArray<Outcome>) => Effect.Effect<void>) | undefined;
  readonly onEvent?: Listener | undefined;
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
  /** Completes when the caller cancels, or is interrupted. */
  readonly cancelled: Effect.Effect<void>;
  /** The logins of all its agents. None appears in any of its runs, whose task may hold another's. */
  readonly secrets: Set<string>;
  /** Done once it has runs. From then on a cancel ends those, and the job still gives its result. */
  readonly queued: Deferred.Deferred<void>;
}

/** A job's program: its steps, top to bottom. */
export type Program = Effect.fn.Return<TaggedResult, CallError, Services | Scope.Scope>;

/** Runs a program in a new context. What it acquires, such as records and snapshots, lasts until it has its result. */
export const withJob = <A>(
  { cancel, ...options }: PerformOptions,
  program: (job: JobContext) => Effect.Effect<A, CallError, Services | Scope.Scope>,
): Effect.Effect<A, CallError, Services> =>
  withGracefulCancel(
    cancel,
    Effect.fnUntraced(function* (cancelled) {
      const [id, user, folders, queued] = [newId(), yield* User, yield* stateFolders, yield* Deferred.make<void>()];
      const [folder, secrets] = [join(folders.jobs, id), new Set<string>()];
      const job = { ...options, id, user, folders, folder, cancelled, secrets, queued };
      const cancelledEarly = Effect.flatMap(cancelled, () =>
        Deferred.isDoneUnsafe(queued) ? Effect.never : Effect.fail(new RunError(CANCELLED)),
      );
      return yield* Effect.scoped(Effect.raceFirst(cancelledEarly, program(job)));
    }),
  );
