import { resolve } from "node:path";
import {
  type AnswerFormat,
  type DispatchOptions,
  type Failure,
  InvalidRequest,
  type Listener,
  type Outcome,
  type Registry,
  RunError,
  type RunEvent,
  type RunRequest,
  type Sandbox,
  type Workspace,
} from "@pi-cli-subagent/core";
import {
  conclude,
  type ExecuteOptions,
  executeRun,
  findAgent,
  Journal,
  type PreparedRun,
  prepareRun,
  queuedOutcome,
  refreshPolicy,
  secretsOf,
  stopAtLimit,
  warn,
  whenStopped,
  windDown,
} from "@pi-cli-subagent/core/internal";
import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { capture, workingFolder } from "../capture.ts";
import { changedFiles } from "../change.ts";
import { mendHistory } from "../git-folders.ts";
import { backUpLeftOut } from "../left-out/backup.ts";
import { summarize } from "../left-out/find.ts";
import { handTo } from "../left-out/writers.ts";
import { hold } from "../lock.ts";
import { type RawPath, within } from "../raw-path.ts";
import { type State, writeState } from "../state.ts";
import type { Captured } from "../work.ts";
import { layoutOf, type Worktree } from "../worktree.ts";
import { failIfStopped, openForCheck, runCheck, runSetup } from "./stages.ts";

export interface ImplementOptions extends DispatchOptions {
  /** A command line to run first, with the network. It is skipped once an agent has run in this worktree. */
  readonly setup?: string | undefined;
  /** A command line to run after an agent that succeeded, with no network. */
  readonly check?: string | undefined;
}

/** Setup, the agent, capture and the check, under one deadline. Like `dispatch`, it fails only for a wrong call. */
export const implement = (
  request: RunRequest,
  worktree: Worktree,
  options: ImplementOptions = {},
): Effect.Effect<Outcome, InvalidRequest, Sandbox | Registry> =>
  windDown(
    options.cancel,
    Effect.fnUntraced(function* (cancelled) {
      const queued = queuedOutcome({ ...request, cwd: worktree.cwd }, "write", yield* Clock.currentTimeMillis);
      const workspace: Workspace = { path: worktree.path, base: worktree.base, files: [], check: null };
      const journal = new Journal({ ...queued, workspace }, options.onEvent, undefined);
      const failure = yield* Effect.gen(function* () {
        yield* stopAtLimit(journal, request, cancelled);
        yield* work({ ...request, id: queued.id, groupId: queued.groupId }, worktree, options, journal);
        return null;
      }).pipe(
        // The lock goes before the outcome is told, so that a listener can diff or apply at once.
        Effect.scoped,
        Effect.catchTag("RunError", (error) => Effect.succeed(error.failure)),
      );
      const outcome = conclude(journal.outcome, failure, yield* Clock.currentTimeMillis);
      yield* journal.record([{ type: "outcome", outcome }]);
      return journal.outcome;
    }),
  );

const work = Effect.fnUntraced(function* (
  request: RunRequest,
  worktree: Worktree,
  options: ImplementOptions,
  journal: Journal,
): Effect.fn.Return<void, InvalidRequest | RunError, Sandbox | Registry | Scope.Scope> {
  const { setup, check } = options;
  const layout = layoutOf(worktree);
  const report = (fields: Partial<Workspace>): void => {
    const { workspace } = journal.outcome;
    journal.outcome = { ...journal.outcome, workspace: workspace && { ...workspace, ...fields } };
  };
  const edited = new Set<RawPath>();
  const take = Effect.fnUntraced(function* (before: State): Effect.fn.Return<Captured, RunError, Sandbox> {
    const { workspace } = journal.outcome;
    report({ files: [], captureFailed: true });
    const captured = yield* capture(worktree, before, { edited });
    const { state, leftOut } = captured;
    const files = (yield* changedFiles(layout, state)).map(({ runsLater: _, ...file }) => file);
    const seen = { path: worktree.path, base: state.base, files, check: workspace?.check ?? null };
    journal.outcome = {
      ...journal.outcome,
      workspace: { ...seen, ...(leftOut.length > 0 && { leftOut: summarize(leftOut) }) },
    };
    return captured;
  });

  yield* Effect.all([checkCommand("setup", setup), checkCommand("check", check)]);
  let state = yield* Effect.tapError(hold(layout, "run"), () => Effect.sync(() => report({ captureFailed: true })));
  if (state.hasRun || state.writer !== "agent") ({ state } = yield* take(state));
  if (state.hasRun) yield* mendHistory(layout, state.base);
  let run = yield* Effect.raceFirst(prepare(request, worktree, options.format, journal), whenStopped(journal));
  if (check !== undefined) yield* Effect.scoped(openForCheck(run.policy));

  if (setup !== undefined && !state.hasRun) {
    yield* failIfStopped(journal);
    state = yield* writeState(layout, yield* handTo(layout, state, "setup"));
    const ended = yield* Effect.result(runSetup(setup, layout, run.policy, journal));
    ({ state } = yield* take(state));
    yield* Effect.fromResult(ended);
    run = yield* refresh(run, worktree);
  }

  yield* failIfStopped(journal);
  state = yield* writeState(layout, { ...state, hasRun: true });
  const onEvent: Listener = (event) => {
    for (const path of editedPaths(event, worktree.path, run.policy.cwd)) edited.add(path);
    return options.onEvent?.(event) ?? Effect.void;
  };
  const failure = yield* runAgent(run, { ...options, onEvent }, journal);
  // A failed capture becomes the run's failure, which must not hide the agent's own.
  const captured = yield* Effect.tapError(take(state), () =>
    failure ? journal.record([{ type: "notice", kind: failure.kind, message: failure.message }]) : Effect.void,
  );
  if (failure) return yield* new RunError(failure);
  if (check === undefined) return;

  report({ check: { command: check, exitCode: null, output: "" } });
  yield* failIfStopped(journal);
  run = yield* refresh(run, worktree);
  yield* backUpLeftOut(layout, captured.leftOut);
  state = yield* writeState(layout, yield* handTo(layout, captured.state, "check"));
  const result = yield* Effect.ensuring(runCheck(check, run.policy, journal), Effect.ignore(capture(worktree, state)));
  report({ check: result });
  if (result.exitCode === null) yield* failIfStopped(journal);
});

/** A stage has run by now, so a refusal is this run's failure and not a wrong call. */
const refresh = (run: PreparedRun, worktree: Worktree): Effect.Effect<PreparedRun, RunError, Sandbox> =>
  Effect.mapError(refreshPolicy(run, worktree), ({ failure }) => new RunError(failure));

/** The files that an editing tool wrote. Its input is one path, or several with commas between them. */
const editedPaths = (event: RunEvent, tree: string, cwd: string): ReadonlyArray<RawPath> =>
  event.type === "tool" && event.kind === "edit"
    ? [event.input, ...event.input.split(", ")].flatMap((path) => within(tree, resolve(cwd, path)) || [])
    : [];

const checkCommand = (name: string, line: string | undefined): Effect.Effect<void, InvalidRequest> =>
  line === undefined || (line.trim() && !line.includes("\0"))
    ? Effect.void
    : Effect.fail(
        new InvalidRequest({
          message: `The ${name} command is empty, or holds a NUL character.`,
          hint: `Give --${name} a command line, or leave it out.`,
        }),
      );

const prepare = Effect.fnUntraced(function* (
  request: RunRequest,
  worktree: Worktree,
  format: AnswerFormat | undefined,
  journal: Journal,
): Effect.fn.Return<PreparedRun, InvalidRequest | RunError, Sandbox | Registry> {
  // The caller named these from their own folder, where an ignored log to attach still exists.
  const anchor = (path: string): string => (/^~([/\\]|$)/.test(path) ? path : resolve(request.cwd, path));
  const run = yield* prepareRun(
    {
      ...request,
      cwd: yield* workingFolder(worktree),
      attach: request.attach?.map((item) => (typeof item === "string" ? anchor(item) : item)),
      addDirs: request.addDirs?.map(anchor),
      denyRead: request.denyRead?.map(anchor),
    },
    { format, worktree: { path: worktree.path, origin: worktree.origin } },
  );
  // A missing CLI should not cost a whole install; and a check can print a login that the agent left in a file.
  const { login } = yield* findAgent(run);
  journal.keepSecret(secretsOf(login));
  return run;
});

/** Runs the agent as one stage of our run: with our deadline, and without an outcome event of its own. */
const runAgent = Effect.fnUntraced(function* (
  run: PreparedRun,
  { onEvent, sessionDir }: ExecuteOptions,
  journal: Journal,
): Effect.fn.Return<Failure | null, never, Sandbox> {
  const stopped = Deferred.await(journal.stopped);
  const forward: Listener | undefined =
    onEvent && ((event) => (event.type === "outcome" ? Effect.void : onEvent(event)));
  const outcome = yield* executeRun(
    { ...run, request: { ...run.request, timeoutMs: null } },
    { onEvent: forward, sessionDir, cancel: Effect.asVoid(stopped) },
  );
  const { startedAt, workspace, warnings } = journal.outcome;
  journal.outcome = warnings.reduce(warn, { ...outcome, startedAt, workspace });
  return outcome.status === "cancelled" && Deferred.isDoneUnsafe(journal.stopped) ? yield* stopped : outcome.failure;
});
