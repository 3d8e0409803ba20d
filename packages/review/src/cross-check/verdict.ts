import type { FullFinding, Trial } from "../report.ts";
import type { Opinion } from "./answer.ts";
import type { Examined } from "./duplicates.ts";

/** What came of an examiner's script. */
export interface Evidence {
  readonly trials: ReadonlyArray<Trial>;
  /** Why a trial could not be made, as a sentence. */
  readonly problem?: string | undefined;
}

/** Whether a trial ended by itself with a failure. A timeout shows nothing. */
export const hasFailed = (trial: Trial | undefined): boolean => Boolean(trial?.exitCode);

/** The examiner's word, unless the trials show better. */
export const judgeFinding = (
  finding: FullFinding,
  agent: string,
  { verdict: word, reason, duplicateOf, script, patch }: Opinion,
  { trials, problem }: Evidence,
): Examined => {
  const [reviewed, control] = trials;
  const isReproduced = hasFailed(reviewed) && control?.exitCode === 0;
  const verdict = isReproduced ? "reproduced" : reviewed?.exitCode === 0 ? "uncertain" : word;
  const note = script === null || isReproduced ? undefined : (problem ?? whyNotReproduced(reviewed, control));
  return {
    finding: {
      ...finding,
      verdict,
      examination: { agent, reason: note ? `${reason}\n${note}` : reason },
      reproduction: script === null ? null : { script, patch, trials },
    },
    duplicateOf,
  };
};

const whyNotReproduced = (reviewed: Trial | undefined, control: Trial | undefined): string => {
  if (reviewed?.exitCode === 0) return "Its script passes on the reviewed version, so it does not show the defect.";
  if (!hasFailed(reviewed)) return "Its script did not finish, which proves nothing.";
  if (control === undefined) return "Its script fails, but there is no patch or earlier version to compare with.";
  const where = control.on === "patched" ? "with the patch" : "on the base";
  return `Its script ${hasFailed(control) ? `fails ${where} too` : `gave no result ${where}`}, which proves nothing.`;
};

/** A finding that got no verdict stands. */
export const notExamined = (finding: FullFinding, agent: string, why: string): Examined => ({
  finding: { ...finding, verdict: "uncertain", examination: { agent, reason: `Not examined: ${why}` } },
});
