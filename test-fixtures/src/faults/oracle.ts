// What must hold after any scenario. It reads only what a user can, and shares no code with the product.
import { constants } from "node:os";
import { isDeepStrictEqual } from "node:util";
import type { Outcome, RunEvent } from "@pi-cli-subagent/core";
import type { Ended } from "./processes.ts";
import { REVIEWER, type Scenario } from "./scenario.ts";

export interface Aftermath {
  readonly call: Ended;
  /** The step at which the strike fell, unless the call had fewer. */
  readonly struck: string | undefined;
  readonly wasKilled: boolean;
  readonly survivors: ReadonlyArray<string>;
  /** Of the folders in the store. */
  readonly ids: ReadonlyArray<string>;
  /** The commands that were given afterwards, by name. Each must succeed. */
  readonly later: Readonly<Record<string, Ended>>;
  /** Temporary files and worktrees that are still there after the next run. */
  readonly leftovers: ReadonlyArray<string>;
  readonly repository: { readonly before: string; readonly after: string };
}

/** The last piece is empty, or a line that a kill tore. */
const jsonLines = <A>(ended: Ended | undefined): A[] =>
  (ended?.stdout ?? "")
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));

export const outcomesOf = ({ later }: Aftermath): Outcome[] => jsonLines(later.list);

/** Each broken promise, as a sentence. */
export function* violations(scenario: Scenario, aftermath: Aftermath): Generator<string> {
  const { call, survivors, ids, later, leftovers, repository, wasKilled } = aftermath;
  const outcomes = outcomesOf(aftermath);
  if (call.hung) yield "The call hung.";
  if (/unexpected error|fault in subagent|\n {4}at /.test(call.stderr)) yield `The call crashed: ${call.stderr}`;
  for (const command of survivors) yield `A process survived: ${command.slice(0, 200)}`;
  for (const path of leftovers) yield `A file was left: ${path}`;
  if (repository.before !== repository.after) yield `The repository changed: ${JSON.stringify(repository)}`;
  for (const [name, { code, stdout, stderr }] of Object.entries(later)) {
    if (code !== 0) yield `Afterwards, ${name} exited with ${code}: ${stderr || stdout}`;
  }
  if (outcomes.length !== ids.length) yield `Of ${ids.length} records, ${outcomes.length} open: ${later.list?.stderr}`;
  if (scenario.command === "fix") yield* untruthsOfFix(scenario, aftermath);
  else if (ids.length !== scenario.acts.length && !aftermath.struck)
    yield `There are ${ids.length} records: ${call.stderr}`;

  const isHeard = scenario.owner === "host" && scenario.disturbance.kind !== "hang-up";
  for (const outcome of outcomes) {
    const problems = [
      ...untruths(scenario, aftermath, outcome),
      ...endsOnce("the stored events", jsonLines(later.logs), outcome, false),
      ...(isHeard ? endsOnce("the printed events", jsonLines(call), outcome, wasKilled) : []),
    ];
    for (const problem of problems)
      yield `${outcome.agent} ${problem} (${outcome.status}, ${JSON.stringify(outcome.failure)})`;
  }
  if (isHeard && !wasKilled && !exitCodes(scenario, aftermath, outcomes).includes(call.code)) {
    yield `The call exited with ${call.code ?? call.signal}: ${call.stderr}`;
  }
}

function* untruths(
  { acts, deadline, disturbance, tier }: Scenario,
  { struck, wasKilled }: Aftermath,
  outcome: Outcome,
): Generator<string> {
  const act = acts[Number(outcome.agent.slice(1))];
  const { status, failure } = outcome;
  const wasStopped = disturbance.kind === "strike" ? struck !== undefined && !wasKilled : disturbance.kind !== "none";
  const excuses = { lost: wasKilled, cancelled: wasStopped, timeout: deadline.length > 0 };
  const excuse = Object.entries(excuses).find(([kind]) => kind === failure?.kind);
  if (status === "queued" || status === "running") yield "has not ended";
  else if ((status === "succeeded") !== (failure === null)) yield "contradicts itself";
  if (excuse?.[1] === false) yield "names a cause that there was not";
  if (outcome.containment !== null && outcome.containment !== tier) yield `ran in ${outcome.containment}`;
  if (status === "succeeded" && !act?.maySucceed && outcome.agent !== REVIEWER.name)
    yield "failed, and reads as a success";
  if (act?.answer !== undefined && !excuse && (failure || outcome.text !== act.answer)) yield "lost its answer";
  const isCaptured = outcome.workspace?.files.some(({ path }) => path === "made.txt");
  if (status === "succeeded" && outcome.mode === "write" && !isCaptured) yield "lost its change";
}

interface Fixed {
  readonly stop: string | null;
  readonly failure: Outcome["failure"];
  readonly findings: ReadonlyArray<unknown>;
  readonly rounds: ReadonlyArray<{ readonly check: { readonly exitCode: number | null } | null }>;
  readonly runs: ReadonlyArray<Outcome>;
}

/** Its fixer always makes the file that the check and the reviewer want, so one round ends it. */
function* untruthsOfFix({ acts, deadline, disturbance }: Scenario, aftermath: Aftermath): Generator<string> {
  const { later, struck, wasKilled, call } = aftermath;
  const [fix] = jsonLines<Fixed>(later.show);
  const isCalm = deadline.length === 0 && (disturbance.kind === "none" || (disturbance.kind === "strike" && !struck));
  if (fix === undefined) return yield* isCalm ? [`The fix has no result: ${call.stderr}`] : [];
  const { stop, failure, findings, rounds, runs } = fix;
  const isProven =
    runs.length === 3 && runs.every(({ status }) => status === "succeeded") && rounds[0]?.check?.exitCode === 0;
  if (stop === null) yield "The fix has not ended.";
  if (stop === "clean" && !isProven) yield `The fix is clean without evidence: ${later.show?.stdout.slice(0, 2000)}`;
  if (stop !== "clean" && failure === null) yield `The fix stopped as ${stop}, with no failure.`;
  if (stop !== "clean" && isCalm && acts[0]?.answer !== undefined)
    yield `A good fix stopped: ${JSON.stringify(failure)}`;
  if (failure?.kind === "lost" && !wasKilled) yield "The fix reads lost, and was not killed.";
  if (runs.length > 1 && !isProven && findings.length === 0) yield "The fix lost its finding.";
  if (runs[1]?.status === "succeeded" && !later.diff?.stdout.includes("made.txt")) yield "The fix lost its change.";
}

function* endsOnce(
  where: string,
  all: ReadonlyArray<RunEvent>,
  outcome: Outcome,
  mayBeCut: boolean,
): Generator<string> {
  const events = all.filter(({ runId }) => runId === outcome.id);
  const count = events.filter(({ type }) => type === "outcome").length;
  const last = events.at(-1);
  if (count === 0 && mayBeCut) return;
  if (count !== 1 || last?.type !== "outcome") yield `has ${count} outcomes in ${where}, which end in ${last?.type}`;
  // For a reviewer that read a snapshot, the list names the repository instead.
  else if (
    !isDeepStrictEqual({ ...last.outcome, ...(outcome.agent === REVIEWER.name && { cwd: outcome.cwd }) }, outcome)
  )
    yield `has another outcome in ${where}`;
}

const exitCodes = (
  { command, disturbance, deadline }: Scenario,
  { struck, later }: Aftermath,
  outcomes: ReadonlyArray<Outcome>,
): Array<number | null> => {
  // A fix can also be stopped between its runs, or before it has any.
  const [fix = { failure: deadline.length > 0 ? { kind: "timeout" } : null }] = jsonLines<Fixed>(later.show);
  const kinds = (command === "fix" ? [fix] : outcomes).flatMap(({ failure }) => failure?.kind ?? []);
  const own = kinds.length === 0 ? 0 : kinds.every((kind) => kind === "timeout") ? 124 : 1;
  if (disturbance.kind !== "strike" || struck === undefined) return [own];
  const stopped = 128 + constants.signals[disturbance.signal];
  // A signal can come too late to matter: once the exit code is chosen, or after the handlers have gone.
  return kinds.includes("cancelled") ? [stopped] : [stopped, own, null];
};
