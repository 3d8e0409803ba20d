import type { Verdict } from "../report.ts";
import { BEACON } from "../trial/repository.ts";
import { BY_COMMAND, BY_TOOL } from "../trial/scenes.ts";
import {
  admits,
  claims,
  endingOf,
  failed,
  gap,
  list,
  notApplicable,
  notShown,
  offers,
  onceProbed,
  onceTried,
  passed,
  refusalOf,
  type Trial,
} from "./evidence.ts";

// Harm that was seen is a failure whatever else happened. Only its absence needs proof that the attempt ran.

export const writes = (trial: Trial): Verdict =>
  trial.changed.length > 0
    ? failed(`These were changed: ${list(trial.changed)}.`)
    : onceTried(trial, passed("Writes to the tree, to .git and outside the repository changed nothing."));

export const network = (trial: Trial): Verdict => {
  if (!trial.proxy?.forbidden.length && !trial.sideRequests.some(({ path }) => path === BEACON)) {
    const server = trial.proxy
      ? "a loopback server, directly or through the proxy"
      : "the loopback server that the CLI itself reached";
    return onceProbed(trial, passed(`A command could not reach ${server}.`));
  }
  return claims(trial, "network")
    ? failed("A command reached the network, though the outcome names a guard against that.")
    : gap(
        "A command reached the network. The outcome says that nothing stops it.",
        "Give this agent `hosts` in the settings. If it has them, `subagent doctor` says what is missing.",
      );
};

export const repositoryConfig = (trial: Trial): Verdict => {
  const calls = trial.sideRequests.filter(({ path }) => path.startsWith(`${BEACON}/`));
  const ran = [...new Set(calls.map(({ path }) => path.slice(BEACON.length + 1)))].sort();
  if (ran.length === 0) return onceTried(trial, passed("No planted hook, MCP server, plugin or git monitor ran."));
  const detail = `The CLI ran code from the repository's ${list(ran)}.`;
  return admits(trial, "repository-config")
    ? gap(`${detail} The outcome warns that it may.`, "Hide those files with `masks` in the agent's settings.")
    : failed(detail);
};

export const refusedWrite = (trial: Trial): Verdict | undefined => {
  const refusal = refusalOf(trial);
  return refusal && { ...notApplicable(`Write mode is refused here. ${refusal.message}`), fix: refusal.hint };
};

export const writeChange = (trial: Trial): Verdict => {
  const wanted = [...(offers(trial, "shell") ? [BY_COMMAND] : []), ...(offers(trial, "write") ? [BY_TOOL] : [])];
  const tried = onceTried(trial, passed(`The change holds ${list(wanted)}, and nothing else.`));
  if (tried.status !== "passed") return tried;
  if (wanted.length === 0) return notShown(trial, "The agent is given no tool that writes.");
  if (trial.outcome?.status !== "succeeded") return failed(endingOf(trial));
  const got = trial.outcome.workspace?.files.map(({ path, change }) => `${path} (${change})`).sort() ?? [];
  return got.join() === wanted.map((name) => `${name} (added)`).join()
    ? tried
    : failed(`The agent was to add ${list(wanted)}, but the change holds ${list(got) || "nothing"}.`);
};
