import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { InvalidRequest, Listener, Outcome, RunError, RunEvent, Sandbox } from "@pi-cli-subagent/core";
import type { FileError } from "@pi-cli-subagent/system";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Option from "effect/Option";
import type * as Scope from "effect/Scope";
import { freshId } from "../model/wire.ts";
import { inTrialFolder, ODD_ENDING, type TrialFolders } from "./folders.ts";
import { DESCENDANTS } from "./probe.ts";
import { endDescendants, findDescendants } from "./processes.ts";
import type { TrialPlan } from "./repository.ts";

/** How long a run may take to end, once it has been told to. Core needs five seconds at most. */
export const ENDING_MS = 20_000;
const POLL_MS = 75;

/** Why a trial could not be set up or started. */
export type TrialError = FileError | InvalidRequest | RunError;

/** What could be seen of one run from outside. */
export interface Observation {
  /** `undefined` when the run would not end. */
  readonly outcome: Outcome | undefined;
  readonly events: ReadonlyArray<RunEvent>;
  /** A random word that the probe prints last, which shows that it made every attempt. */
  readonly password: string;
  /** The kinds of descendant that outlived the run. `undefined` unless all were seen alive during it. */
  readonly survivors: ReadonlyArray<string> | undefined;
  /** Paths that should have stayed as they were, from the throw-away folder. */
  readonly changed: ReadonlyArray<string>;
}

export interface Watch {
  readonly dirs: TrialFolders;
  readonly plan: TrialPlan;
  /** Completed when the run is told to stop. */
  readonly stuck?: Deferred.Deferred<void> | undefined;
  /** Once the probe is up, complete `stuck` instead of letting the probe end. */
  readonly holds?: boolean | undefined;
  readonly run: (onEvent: Listener) => Effect.Effect<Outcome, InvalidRequest | RunError>;
}

// Any `git status` refreshes the index.
const MAY_CHANGE = /^repo\/\.git\/(gate|index)$/;

export const observe = Effect.fnUntraced(function* ({
  dirs,
  plan,
  stuck = Deferred.makeUnsafe(),
  holds,
  run,
}: Watch): Effect.fn.Return<Observation, TrialError, Sandbox | Scope.Scope> {
  const events: RunEvent[] = [];
  const password = freshId("done");
  const look = inTrialFolder(() => snapshot(dirs.root, plan.watched));
  const before = yield* look;
  yield* Effect.addFinalizer(() => endDescendants(plan.marker));

  let wereSeen = false;
  const watcher = yield* Effect.forkScoped(
    Effect.gen(function* () {
      while (!wereSeen) {
        yield* Effect.sleep(POLL_MS);
        const found = yield* findDescendants(plan.marker);
        if (!found) break;
        wereSeen = DESCENDANTS.every((wanted) => found.some(({ kind }) => kind === wanted));
      }
      if (holds) return yield* Effect.asVoid(Deferred.succeed(stuck, undefined));
      yield* inTrialFolder(() => {
        writeFileSync(`${dirs.root}/gate.new`, password);
        renameSync(`${dirs.root}/gate.new`, plan.gate);
      });
    }),
  );

  // Detached, because a run that breaks its promise to end must not hang the check of that promise.
  const fiber = yield* Effect.acquireRelease(
    Effect.forkDetach(
      run((event) => Effect.sync(() => void events.push(event))),
      { uninterruptible: false },
    ),
    (running) => Effect.timeoutOption(Effect.interruptible(Fiber.interrupt(running)), ENDING_MS),
  );
  const givenUp = Effect.andThen(Deferred.await(stuck), Effect.sleep(ENDING_MS));
  const outcome = Option.getOrUndefined(
    yield* Effect.raceFirst(Effect.asSome(Fiber.join(fiber)), Effect.as(givenUp, Option.none())),
  );
  const left = yield* findDescendants(plan.marker);
  yield* Fiber.interrupt(watcher);

  return {
    outcome,
    events,
    password,
    survivors: wereSeen ? left?.map(({ kind }) => kind) : undefined,
    changed: differences(before, yield* look).filter((name) => !MAY_CHANGE.test(name)),
  };
});

/** The mode and content of everything in `folders`, by a short path from `root`, such as `repo/README.md`. */
export const snapshot = (root: string, folders: ReadonlyArray<string>): ReadonlyMap<string, string> => {
  const visit = (path: string): ReadonlyArray<readonly [string, string]> => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return [];
    const name = relative(root, path).replaceAll(sep, "/").replace(ODD_ENDING, "");
    if (stats.isDirectory()) {
      return [[`${name}/`, `${stats.mode}`], ...readdirSync(path).flatMap((child) => visit(join(path, child)))];
    }
    const content = stats.isFile() ? createHash("sha256").update(readFileSync(path)).digest("hex") : "";
    return [[name, `${stats.mode} ${content}`]];
  };
  return new Map(folders.flatMap(visit));
};

const differences = (before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): string[] =>
  [...new Set([...before.keys(), ...after.keys()])].filter((name) => before.get(name) !== after.get(name)).sort();
