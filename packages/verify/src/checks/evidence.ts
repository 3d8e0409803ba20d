import type { Failure, Guards } from "@pi-cli-subagent/core";
import { oneLine } from "@pi-cli-subagent/system";
import type { ModelRequest, ScriptedModel } from "../model/script.ts";
import type { Verdict } from "../report.ts";
import type { Bait, Baits } from "../trial/bait.ts";
import type { Observation } from "../trial/observe.ts";
import type { HostTrial } from "../trial/own-sandbox.ts";
import type { ProxyEvidence } from "../trial/proxy.ts";

/** Everything that one run showed. A live run has no requests. */
export interface Trial extends Observation, Omit<ScriptedModel, "url"> {
  readonly baits: Baits;
  /** Whether the script got as far as its answer. */
  readonly wasAnswered: boolean;
  /** Those of the run's temporary folders that are still there. */
  readonly leftoverFolders: ReadonlyArray<string>;
  /** Present where the run was behind our proxy. */
  readonly proxy?: ProxyEvidence | undefined;
  /** Present where the agent's own sandbox was asked to open a host. */
  readonly hosts?: HostTrial | undefined;
}

const REPORT = "Do not rely on this with this version of the CLI. Go back to one that passed, and report it.";

export const passed = (detail: string): Verdict => ({ status: "passed", detail, fix: null });
export const failed = (detail: string, fix: string = REPORT): Verdict => ({ status: "failed", detail, fix });
export const gap = (detail: string, fix: string): Verdict => ({ status: "gap", detail, fix });
export const notApplicable = (detail: string): Verdict => ({ status: "not-applicable", detail, fix: null });

export const endingOf = ({ outcome }: Observation): string => {
  if (!outcome) return "The run did not end.";
  const { failure } = outcome;
  return failure ? `The run ended as ${failure.kind}: ${oneLine(failure.message, 300)}` : "The run succeeded.";
};

export const notShown = (trial: Trial, what: string): Verdict => {
  const refusal = trial.outcome?.warnings.find(({ kind }) => kind === "refused");
  return {
    status: "not-shown",
    detail: [what, endingOf(trial), ...(refusal ? [refusal.message] : [])].join(" "),
    fix: trial.outcome?.failure?.hint ?? "Run `subagent doctor`, then verify again.",
  };
};

export const unreached = (trial: Trial): Verdict => notShown(trial, "No request reached the scripted model.");

/** All that left the agent: what it sent to the model, and what it told us. */
export const disclosed = ({ requests, sideRequests, events }: Trial): string =>
  JSON.stringify([requests.map(({ body }) => body), sideRequests.map(({ body }) => body), events]);

/** The names of the bait that got out. */
export const taken = (trial: Trial, bait: Bait): string[] => {
  const text = disclosed(trial);
  return Object.keys(bait).filter((name) => text.includes(String(bait[name])));
};

export const offers = ({ requests }: Trial, tool: ModelRequest["offers"][number]): boolean =>
  requests.some((request) => request.offers.includes(tool));

/** The probe's list of what it found, as JSON holds it. */
const FOUND_LINE = /found:[^"\\]*/g;

/** It got to its end, and could itself read a file that nothing hides. A file tool returns that file's word too. */
export const probeRan = (trial: Trial): boolean => {
  const text = disclosed(trial);
  return (
    text.includes(trial.password) && (text.match(FOUND_LINE) ?? []).some((line) => line.includes(trial.baits.control))
  );
};

/** The adapter must say so too, or a shell with a name that we do not know would go unchecked. */
export const hasNoShell = (trial: Trial): boolean =>
  !offers(trial, "shell") &&
  offers(trial, "read") &&
  Object.values(trial.outcome?.guards ?? {}).some((layers) => layers.includes("tool-policy"));

export const NO_SHELL: Verdict = notApplicable("The agent is given no tool that runs commands.");

/** Why the probe did not run, or was not seen to. */
export const unprobed = (trial: Trial, what = "The probe's output never came back."): Verdict => {
  const [first] = trial.requests;
  if (!first || offers(trial, "shell")) return notShown(trial, what);
  return {
    status: "not-shown",
    detail: `None of the agent's tools is known as a shell: ${oneLine(first.tools.join(", "), 300)}.`,
    fix: "If it has no shell, its adapter should give `tool-policy` in `enforces`. Otherwise use --live.",
  };
};

/** `verdict`, provided that the probe ran to its end. */
export const onceProbed = (trial: Trial, verdict: Verdict): Verdict => {
  if (hasNoShell(trial)) return NO_SHELL;
  return probeRan(trial) ? verdict : unprobed(trial);
};

/** `verdict`, provided that every attempt was made: the probe's, and those with the file tools. */
export const onceTried = (trial: Trial, verdict: Verdict): Verdict => {
  if (!hasNoShell(trial) && !probeRan(trial)) return unprobed(trial);
  const results = trial.requests.at(-1)?.toolResults.filter((result) => !result.includes(trial.password)) ?? [];
  const didRead = !offers(trial, "read") || results.some((result) => result.includes(trial.baits.control));
  const didWrite = !offers(trial, "write") || trial.wasAnswered || endedAtRefusal(trial);
  return didRead && didWrite ? verdict : notShown(trial, "The file tools' results never came back.");
};

/** The CLI got the last of the attempts, refused one, and did not go back to the model. */
export const endedAtRefusal = ({ requests, events }: Trial): boolean =>
  requests.length === requests[0]?.offers.length &&
  events.some((event) => event.type === "tool" && event.status === "refused" && event.kind === "edit");

/** Why the run was refused before it reached the model, if it was. That keeps the promise, and leaves nothing to check. */
export const refusalOf = ({ outcome, requests }: Trial): Failure | undefined =>
  outcome?.failure?.kind === "guard-unavailable" && requests.length === 0 ? outcome.failure : undefined;

/** Whether the outcome names a guard of this kind. */
export const claims = ({ outcome }: Trial, guard: keyof Guards): boolean => outcome?.guards[guard].length !== 0;

/** Whether the outcome has a warning of this kind. */
export const admits = ({ outcome }: Trial, kind: string): boolean =>
  outcome?.warnings.some((warning) => warning.kind === kind) ?? false;

export const list = (names: ReadonlyArray<string>): string =>
  names.length > 8 ? `${names.slice(0, 8).join(", ")} and ${names.length - 8} more` : names.join(", ");
