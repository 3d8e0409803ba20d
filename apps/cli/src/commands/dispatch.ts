import { type Outcome, RunError, type RunEvent } from "@pi-cli-subagent/core";
import type { CallError, FixResult, FixRound, Job } from "@pi-cli-subagent/runtime";
import { CANCELLED, callFailure, hasReport, rejectedOutcome, type TaggedResult } from "@pi-cli-subagent/runtime/apps";
import { jsonLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { EXIT, worst } from "../exit.ts";
import { labelsOf } from "../render/outcome.ts";
import { showProgress } from "../render/progress.ts";
import { printResult } from "../render/result.ts";
import type { CommandContext, Handler } from "./handler.ts";
import { jobFromFlags } from "./job-from-flags.ts";

/** `run`, `review`, `implement`, `fix` and `resume`. A stop cancels the runs, whose outcomes are still printed. */
export const dispatch: Handler = Effect.fnUntraced(
  function* (call: CommandContext): Effect.fn.Return<number, CallError> {
    const { subagent, terminal, flags } = call;
    const failOnStop = Effect.andThen(terminal.stopped, Effect.fail(new RunError(CANCELLED)));
    const job = yield* Effect.raceFirst(jobFromFlags(call), failOnStop);
    if (!flags.background) {
      const result = yield* Effect.scoped(follow(call, job));
      // On a terminal, a fix's rounds are on the screen already.
      const showsRounds = flags.quiet === true || !(terminal.out.isTerminal && terminal.err.isTerminal);
      return worst(yield* printResult(terminal, result, flags, showsRounds));
    }

    const result = yield* Effect.raceFirst(subagent.background(job), failOnStop);
    const [first, second] = result.runs;
    // A review that needs no agent has ended already.
    if (first === undefined) return worst(yield* printResult(terminal, result, flags));
    if (flags.json) yield* printResult(terminal, result, flags);
    else {
      // A report belongs to its group.
      const id = second || hasReport(job) ? first.groupId : first.id;
      terminal.out.write(`${id}\n`);
      if (!flags.quiet)
        terminal.err.write(`Started ${labelsOf(result.runs).join(", ")}. For the answer: subagent wait ${id}\n`);
    }
    return EXIT.ok;
  },
  (effect, call) => Effect.tapError(effect, (error) => Effect.sync(() => printRejection(call, error))),
);

const follow = Effect.fnUntraced(function* (
  { subagent, terminal, flags, args }: CommandContext,
  job: Job,
): Effect.fn.Return<TaggedResult, CallError, Scope.Scope> {
  const { err } = terminal;
  const isSilent = flags.quiet || flags.events || (flags.json && !err.isTerminal);
  const progress = isSilent ? undefined : yield* showProgress(err);
  const onQueued = (runs: ReadonlyArray<Outcome>, step?: string): Effect.Effect<void> =>
    Effect.sync(() => {
      if (args.length === 0 && step === "review" && !flags.quiet)
        err.write(`Reviewing with ${labelsOf(runs).join(", ")}.\n`);
      progress?.begin(runs, step);
    });
  const onEvent = (event: RunEvent): Effect.Effect<void> =>
    flags.events ? terminal.stream(jsonLine(event)) : Effect.sync(() => progress?.onEvent(event));
  const onRound = (round: FixRound, failOn: FixResult["failOn"]): Effect.Effect<void> =>
    Effect.map(
      Effect.promise(() => import("@pi-cli-subagent/review")),
      ({ describeRound }) => progress?.conclude(describeRound(round, failOn)),
    );
  return yield* subagent.perform(job, { onQueued, onEvent, onRound, cancel: terminal.stopped });
});

/** A program that reads outcomes gets one for a call that started no run, too. */
const printRejection = ({ command, args, flags, terminal }: CommandContext, error: CallError): void => {
  if (hasReport({ kind: command }) || !(flags.json || flags.events)) return;
  const outcome = rejectedOutcome(
    { kind: command, agent: command === "resume" ? "" : args[0], cwd: flags.cwd },
    callFailure(error),
  );
  terminal.out.write(
    jsonLine(flags.events ? { runId: outcome.id, at: outcome.startedAt, type: "outcome", outcome } : outcome),
  );
};
