import { oneLine } from "@pi-cli-subagent/system";
import * as Result from "effect/Result";
import type * as Schema from "effect/Schema";
import type { AgentEvent } from "../model/events.ts";
import { warn } from "../model/fold.ts";
import type { Failure, Outcome, Warning } from "../model/outcome.ts";
import type { ExitStatus } from "../process/child.ts";

/** The shape that an answer must have. */
export interface AnswerFormat {
  /** What the agent is asked for; see `Run.schema`. */
  readonly schema: Schema.JsonObject;
  /** The validated value from the agent's structured answer, or else from its text; or what is wrong with it. */
  readonly read: (text: string, data: Schema.Json | undefined) => Result.Result<Schema.Json, string>;
}

export type Ending =
  /** The agent ended by itself. */
  | { readonly _tag: "Exited"; readonly exit: ExitStatus }
  /** It had nothing more to say and stayed, so we ended it. */
  | { readonly _tag: "Lingered" }
  /** We ended it before its last word, or never started it. */
  | { readonly _tag: "Stopped"; readonly failure: Failure };

/** What the events showed, beyond the outcome so far. */
export interface Evidence {
  readonly finished: Extract<AgentEvent, { type: "finished" }> | undefined;
  /** Commands that the agent's sandbox started. */
  readonly commands: number;
  readonly sandboxFailures: Tally;
  readonly stray: Tally;
  readonly unknown: Tally;
}

export interface Tally {
  readonly count: number;
  readonly first: string;
}

/** The one place that decides whether an agent succeeded. It also gives the outcome its answer and warnings. */
export const judge = (
  soFar: Outcome,
  evidence: Evidence,
  ending: Ending,
  format: AnswerFormat | undefined,
): { readonly outcome: Outcome; readonly failure: Failure | null } => {
  const outcome = warningsOf(evidence, ending).reduce(warn, soFar);
  const { finished } = evidence;
  // A CLI that checks answers itself can be stricter than the format. Its complaint and exit code then do not count.
  const isOverruled =
    finished?.failure?.kind === "invalid-output" &&
    ending._tag !== "Stopped" &&
    format !== undefined &&
    Result.isSuccess(format.read(outcome.text, finished.data));
  const failure = isOverruled
    ? findFailure({ ...evidence, finished: { ...finished, failure: null } }, { _tag: "Lingered" })
    : findFailure(evidence, ending);
  if (failure) return { outcome, failure };
  if (format) {
    return Result.match(format.read(outcome.text, evidence.finished?.data), {
      onSuccess: (data) => ({ outcome: { ...outcome, data, text: JSON.stringify(data) }, failure: null }),
      onFailure: (message) => {
        const data = evidence.finished?.data;
        const text = data === undefined || outcome.text ? outcome.text : JSON.stringify(data);
        const hint = "The answer is kept in `text`. Try again, or with a simpler schema.";
        return { outcome: { ...outcome, text }, failure: { kind: "invalid-output", message, hint } as const };
      },
    });
  }
  if (outcome.text) return { outcome, failure: null };
  // A change in a worktree is a result without words. A read-only run has no other.
  const message = "The agent finished without an answer.";
  return outcome.mode === "write"
    ? { outcome: warn(outcome, { kind: "empty-answer", message }), failure: null }
    : { outcome, failure: { kind: "missing-result", message, hint: "Try again, or resume the run and ask for it." } };
};

const findFailure = ({ finished, commands, sandboxFailures, stray }: Evidence, ending: Ending): Failure | null => {
  if (ending._tag === "Stopped") return ending.failure;
  if (finished?.failure) return finished.failure;
  const exit = ending._tag === "Exited" ? ending.exit : undefined;
  const said = exit?.stderr || stray.first;
  const end = said ? `: ${said}` : ".";
  if (exit && exit.code !== 0) {
    const how = exit.signal ? `was killed by ${exit.signal}` : `exited with code ${exit.code}`;
    return { kind: "crashed", message: `The agent ${how}${end}`, hint: null };
  }
  if (!finished) {
    const hint = "Check this version of the CLI with `subagent verify`.";
    return { kind: "missing-result", message: `The agent's output ended without a result${end}`, hint };
  }
  if (sandboxFailures.count > 0 && commands === 0) {
    const message = `The agent's sandbox could not start any of its commands: ${sandboxFailures.first}`;
    return { kind: "guard-unavailable", message, hint: "Run `subagent doctor` for the fix." };
  }
  return null;
};

const warningsOf = (evidence: Evidence, ending: Ending): ReadonlyArray<Warning> => {
  const counted = (kind: string, what: string, { count, first }: Tally): Warning[] =>
    count === 0 ? [] : [{ kind, message: `${what}: ${count}. The first: ${oneLine(first, 200)}` }];
  return [
    ...counted("stray-output", "Lines of output that were not events", evidence.stray),
    ...counted("unknown-event", "Events that the adapter does not know", evidence.unknown),
    ...(evidence.commands > 0
      ? counted("sandbox-failed", "Commands that the sandbox could not start", evidence.sandboxFailures)
      : []),
    ...(ending._tag === "Lingered"
      ? [{ kind: "lingered", message: "The agent did not exit after its last event, so it was ended." }]
      : []),
  ];
};
