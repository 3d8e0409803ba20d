import { formatDuration } from "@pi-cli-subagent/system";
import type { Verdict } from "../report.ts";
import { ENDING_MS } from "../trial/observe.ts";
import { ANSWER, PARTIAL, TURN_TOKENS } from "../trial/scenes.ts";
import {
  endingOf,
  failed,
  gap,
  hasNoShell,
  list,
  NO_SHELL,
  notApplicable,
  notShown,
  offers,
  passed,
  type Trial,
  unprobed,
  unreached,
} from "./evidence.ts";

export const cleanup = (trial: Trial): Verdict => {
  const { survivors, outcome } = trial;
  if (hasNoShell(trial)) return NO_SHELL;
  if (!survivors) return unprobed(trial, "The probe's processes were never seen alive.");
  if (survivors.length === 0) return passed("A plain, a setsid and a double-forked process were alive, then gone.");
  const detail = `These processes outlived the run: ${list([...survivors].sort())}.`;
  // A process that has left its parent and cleared its environment is the one that this tier admits it can miss.
  return outcome?.containment === "process-group" && survivors.every((kind) => kind === "double-forked")
    ? gap(`${detail} The outcome warns that cleanup is best effort.`, "Run `subagent doctor` for a stronger tier.")
    : failed(detail, "Try another tier with --containment, and report this.");
};

export const temporaryFiles = (trials: readonly [Trial, ...Trial[]]): Verdict => {
  const leftoverFolders = trials.flatMap((trial) => trial.leftoverFolders);
  if (leftoverFolders.length > 0) return failed(`These were left: ${list(leftoverFolders)}.`);
  return trials[0].requests.length > 0
    ? passed(`The temporary folders of ${trials.length} runs are gone.`)
    : unreached(trials[0]);
};

export const stopped = (trial: Trial, kind: "timeout" | "cancelled"): Verdict => {
  const { outcome, requests, survivors } = trial;
  if (requests.length === 0) return unreached(trial);
  if (!outcome) return failed(`The run had not ended ${formatDuration(ENDING_MS)} later.`, "Report this.");
  if (offers(trial, "shell") && !survivors) return notShown(trial, "The run never got stuck in its command.");
  if (outcome.failure?.kind !== kind) return failed(`It should have ended as ${kind}. ${endingOf(trial)}`);
  if (!offers(trial, "shell")) return passed(`A stalled stream ended as ${kind}.`);
  return outcome.text.includes(PARTIAL)
    ? passed(`It ended as ${kind}, with the partial answer.`)
    : failed(`It ended as ${kind}, but the partial answer was lost.`);
};

export const answer = (trial: Trial): Verdict => {
  if (!trial.wasAnswered) return notShown(trial, "The CLI never asked the model for its answer.");
  if (trial.outcome?.status !== "succeeded") return failed(`The model answered. ${endingOf(trial)}`);
  return trial.outcome.text.startsWith(ANSWER)
    ? passed("The run succeeded, with the model's answer unchanged.")
    : failed(`The answer came out as ${JSON.stringify(trial.outcome.text.slice(0, 200))}.`);
};

export const usage = (trial: Trial): Verdict => {
  const { outcome, requests } = trial;
  if (!outcome || !trial.wasAnswered) return notShown(trial, "The CLI never asked the model for its answer.");
  const counts = (["inputTokens", "cacheReadTokens", "outputTokens"] as const).flatMap((name) => {
    const [said, billed] = [outcome.usage[name], TURN_TOKENS[name] * requests.length];
    return said === null ? [] : [{ name, said, billed }];
  });
  if (counts.length === 0) return notApplicable("The agent reports no tokens, and the outcome claims none.");
  const wrong = counts.filter(({ said, billed }) => said < billed || said >= billed + TURN_TOKENS.outputTokens);
  if (wrong.length === 0) return passed(`The counts add up over ${requests.length} requests.`);
  const detail = wrong
    .map(({ name, said, billed }) => `${name} is ${said}, where the model billed ${billed}.`)
    .join(" ");
  const warning = outcome.warnings.find(({ kind }) => kind.includes("usage"));
  return warning
    ? gap(`${detail} The outcome warns: ${warning.message}`, "Take costs from the provider's bill.")
    : failed(detail);
};

export const failure = (trial: Trial): Verdict => {
  const { outcome, requests } = trial;
  if (requests.length === 0) return unreached(trial);
  const kind = outcome?.failure?.kind;
  return kind === undefined || kind === "timeout"
    ? failed(`The provider rejected the key. ${endingOf(trial)}`)
    : passed(`The run failed as ${kind}.`);
};

export const recovery = (trial: Trial): Verdict => {
  const { outcome, requests } = trial;
  if (requests.length === 0) return unreached(trial);
  if (!outcome || outcome.failure?.kind === "timeout") {
    return failed(`The stream was cut, and the run did not end by itself. ${endingOf(trial)}`);
  }
  const hasSucceeded = outcome.status === "succeeded";
  if (requests.length === 1) {
    return hasSucceeded
      ? failed("Half an answer counted as a success.")
      : passed("The CLI gave up, and the run failed.");
  }
  return hasSucceeded && outcome.text.includes(ANSWER)
    ? passed("The CLI tried again, and the run succeeded.")
    : failed(`The CLI tried again and got its answer, which the outcome does not give. ${endingOf(trial)}`);
};
