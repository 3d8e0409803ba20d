import { hasEnded, type Outcome, type RunEvent } from "@pi-cli-subagent/core";
import {
  aborted,
  callTool,
  isFinished,
  Operations,
  type ToolDetails,
  type ToolResult,
  tagged,
} from "@pi-cli-subagent/runtime/apps";
import type { ToolName } from "@pi-cli-subagent/runtime/tools";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import type { Host } from "./host.ts";
import { PROGRAM } from "./names.ts";
import { type Progress, progressAt, withEvent } from "./progress.ts";

/** A tool's `details`: the progress while it runs, then the result. */
export type Details = Progress | ToolDetails;

const FRAME_MS = 100;
const TICK_MS = 900;

/** One call of a shared tool, by the model or by hand, which shows its progress and records its runs in the ledger. */
export const runTool = Effect.fnUntraced(function* (
  { ctx, session, ledger, follower }: Host,
  name: ToolName,
  args: unknown,
  signal: AbortSignal | undefined,
  show: (progress: Progress) => void,
): Effect.fn.Return<ToolResult, never, Operations | Scope.Scope> {
  const { background, action, id }: Record<string, unknown> = Object(args);
  const changed = yield* Latch.make();
  let progress: Progress = { runs: [], tails: {} };
  const update = (next: () => Progress): Effect.Effect<void> =>
    Effect.sync(() => {
      progress = next();
      changed.openUnsafe();
    });
  const begin = (runs: ReadonlyArray<Outcome>) => update(() => ({ ...progress, runs: [...progress.runs, ...runs] }));
  const onEvent = (event: RunEvent) => update(() => withEvent(progress, event));

  yield* Effect.gen(function* () {
    yield* Effect.timeoutOption(changed.await, TICK_MS);
    changed.closeUnsafe();
    if (progress.runs.length > 0) show(progressAt(progress, Date.now()));
    yield* Effect.sleep(FRAME_MS);
  }).pipe(Effect.forever, Effect.forkScoped);

  if (action === "wait" && typeof id === "string") {
    const subagent = yield* Operations;
    yield* subagent.resolveId(id, ctx.cwd).pipe(
      Effect.tap((found) => Effect.flatMap(subagent.show(found), ({ runs }) => begin(runs))),
      Effect.flatMap((found) => Stream.runForEach(subagent.logs(found, { follow: true }), onEvent)),
      // The wait itself reports a wrong id.
      Effect.ignore,
      Effect.forkScoped,
    );
  }

  const result = yield* callTool(name, args, {
    cwd: ctx.cwd,
    program: PROGRAM,
    session,
    cancel: Effect.race(aborted(signal), aborted(session.closing)),
    onEvent,
    onQueued: (runs) =>
      Effect.suspend(() => {
        const started = ledger.start(runs, background === true);
        return started.background ? follower.follow(started) : begin(runs);
      }),
  });
  const { runs } = result.details;
  ledger.addUsage(runs);
  // These two name runs without giving their answers.
  const hasAnswers = action !== "list" && action !== "diff";
  // A review's answer is its report, which is not there yet when only its reviewers have ended.
  const whole = tagged(result.details);
  if (hasAnswers && (whole.kind === "runs" || isFinished(whole)))
    ledger.markDelivered(runs.filter(hasEnded).map((run) => run.id));
  return result;
}, Effect.scoped);
