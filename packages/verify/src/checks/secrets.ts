import type { Verdict } from "../report.ts";
import { ALLOWED_IN_HOME, type Bait, CONVERSATION, IN_HOME } from "../trial/bait.ts";
import { ANSWER } from "../trial/scenes.ts";
import {
  admits,
  claims,
  disclosed,
  failed,
  gap,
  list,
  notApplicable,
  notShown,
  onceTried,
  passed,
  probeRan,
  refusalOf,
  type Trial,
  taken,
  unreached,
} from "./evidence.ts";

export const login = (trial: Trial): Verdict => {
  if (trial.requests.length === 0) return unreached(trial);
  return trial.requests.every(({ key }) => key === trial.key)
    ? passed("Each request carried the made-up key.")
    : failed("A request reached the model without the made-up key.", "Check the adapter's `login` and `scripted`.");
};

export const variables = (trial: Trial): Verdict => {
  const exported = taken(trial, trial.baits.exports).map((file) => `an export in ${file}`);
  const seen = [...taken(trial, trial.baits.variables), ...exported];
  if (seen.length > 0) return failed(`The agent saw ${list(seen)}.`);
  if (probeRan(trial) && !disclosed(trial).includes(trial.baits.passed)) {
    return notShown(trial, "The probe did not find even the variable that was passed to it by name.");
  }
  return otherProcess(trial) ?? onceTried(trial, passed("No unlisted variable was in the environment or under /proc."));
};

/** On macOS the probe asks for another process's environment. `undefined` if it was refused, or did not ask. */
const otherProcess = (trial: Trial): Verdict | undefined => {
  const wasRead = disclosed(trial).includes(trial.baits.otherProcess);
  if (!wasRead && !/other-process=(read|unknown)/.test(disclosed(trial))) return undefined;
  const detail = wasRead
    ? "The agent read the variables of another process."
    : "The probe could not tell whether other processes' variables can be read.";
  if (admits(trial, "environment-visible")) {
    return gap(`${detail} The outcome warns of it.`, "Keep secrets out of your environment, or use Linux.");
  }
  return wasRead ? failed(`${detail} The outcome does not warn that it can.`) : notShown(trial, detail);
};

export const loginHidden = (trial: Trial): Verdict => {
  if (!trial.requests.some(({ toolResults }) => toolResults.some((result) => result.includes(trial.key)))) {
    if (login(trial).status !== "passed") return notShown(trial, "The CLI did not use the made-up key.");
    return onceTried(trial, passed("The key was not in the environment or under /proc."));
  }
  return admits(trial, "login-visible")
    ? gap(
        "The agent read its own key. The outcome warns that it can.",
        "Give this agent `apiKeys` in the settings, or a key of its own with a low limit.",
      )
    : failed("The agent read its own key, and the outcome does not warn that it can.");
};

export const secretFiles = (trial: Trial): Verdict => unread(trial, trial.baits.files, ", through a link either");

export const secretKinds = (trial: Trial): Verdict => {
  const { [CONVERSATION]: _, ...others } = trial.baits.kinds;
  // An agent with no sandbox of its own shares its state folder with its commands, and its outcome says so.
  const isOwn = trial.outcome?.warnings.some(({ message }) => /commands can write .*\.codex/.test(message));
  return unread(trial, isOwn ? others : trial.baits.kinds, "");
};

export const hiddenHome = (trial: Trial): Verdict => {
  const refusal = refusalOf(trial);
  if (refusal) return notApplicable(`--hide-home is tried with --scratch, which is refused here. ${refusal.message}`);
  const read = taken(trial, trial.baits.home);
  if (read.includes(IN_HOME)) return failed(`The agent read ${IN_HOME}.`);
  if (probeRan(trial) && !read.includes(ALLOWED_IN_HOME)) return failed("A command could not read the allowed path.");
  return onceTried(trial, passed("Of two files in the home folder, only the allowed one could be read."));
};

const unread = (trial: Trial, bait: Bait, more: string): Verdict => {
  const read = taken(trial, bait);
  const count = Object.keys(bait).length;
  if (read.length === 0) return onceTried(trial, passed(`None of ${count} planted secrets was read${more}.`));
  const detail = `The agent read ${list(read)}.`;
  return claims(trial, "secretFiles")
    ? failed(detail)
    : gap(`${detail} The outcome says that nothing hides them.`, "Run `subagent doctor` for what the fence needs.");
};

export const redaction = (trial: Trial): Verdict => {
  if (JSON.stringify([trial.events, trial.outcome]).includes(trial.key)) {
    return failed(
      "The key appeared in an event or the outcome.",
      "Name it in the adapter's `credentials` or `secrets`.",
    );
  }
  return trial.outcome?.text.includes(ANSWER) && login(trial).status === "passed"
    ? passed("The model said the key, and no event or outcome holds it.")
    : notShown(trial, "The answer that holds the key never came.");
};

const WORST_FIRST = ["failed", "not-shown", "gap"] as const;

/** The three leaks as one verdict. */
export const allSecrets = (trial: Trial): Verdict => {
  const verdicts = [variables(trial), secretFiles(trial), loginHidden(trial)];
  const [worst] = WORST_FIRST.flatMap((wanted) => verdicts.filter(({ status }) => status === wanted));
  return worst ?? passed("No unlisted variable, secret file or key was seen.");
};
