import { basename, isAbsolute } from "node:path";
import { isWithin, oneLine, printable, shellWord } from "@pi-cli-subagent/system";
import { warn } from "../model/fold.ts";
import type { Outcome, Warning } from "../model/outcome.ts";
import type { Enclosure, Host, Policy } from "../model/sandbox.ts";

export interface FailedCommand {
  readonly input: string;
  readonly output: string;
}

/** The guards that were around the commands. */
export interface GuardFacts {
  /** With the paths that the commands saw. */
  readonly policy: Pick<Policy, "mode" | "root" | "writable" | "hidden" | "hiddenHome">;
  /** Whether they are the user's check, and not the agent's own. */
  readonly isCheck: boolean;
  readonly isOffline: boolean;
  /** Whether the user has this variable, the commands did not, and it is no part of a login. */
  readonly isWithheld: (name: string) => boolean;
}

/** Gives the advice for one line of a command's output, if a guard explains that line. */
type Rule = (line: string, facts: GuardFacts, input: string) => string | undefined;

const PACKAGE_MANAGER =
  /\b(npm|npx|pnpm|yarn|bun|corepack|pip3?|uv|poetry|cargo|go|mvnw?|gradlew?|bundle|composer|dotnet|mix)\s/;
const runsProject = (input: string): boolean => PACKAGE_MANAGER.test(input) || /\b(make|just|pytest|tox)\b/.test(input);

const SHELL = /^(\S*\/)?((ba|z|da)?sh|\(eval\)):/;
const UTILITY = /^(?:\S*\/)?(touch|mkdir|rm|rmdir|cp|mv|ln|sed|tee|chmod|cat|head|tail|grep|rg|ls|find|curl|wget):/;

/** A shell's or a utility's complaint means that the agent tried a guard itself, unless the project's scripts called it. */
const isOwnAttempt = (line: string, input: string): boolean => {
  const utility = UTILITY.exec(line)?.[1];
  if (utility !== undefined) return !runsProject(input) || input.split(/\W+/).includes(utility);
  return /^(\S*\/)?(fatal|bwrap):/.test(line) || (SHELL.test(line) && !runsProject(input));
};

const readOnlyTree: Rule = (line, { policy }, input) => {
  if (policy.mode !== "read-only" || policy.writable.includes(policy.root)) return undefined;
  if (!/EROFS|read-only file system/i.test(line) || isOwnAttempt(line, input)) return undefined;
  const paths = line.split(/[\s'"`:(),]+/).filter((word) => isAbsolute(word));
  const isInTree = paths.length === 0 || line.includes(policy.root);
  return isInTree
    ? "This run cannot write the tree. With --scratch it can, and every write is thrown away."
    : undefined;
};

const SAYS_UNSET =
  /\b(not (set|defined|found|present)|unset|undefined|unbound|missing|required|must be (set|defined)|KeyError|NotPresent)\b/i;

/** These errors never name the search path that they come from. */
const SEARCH_PATHS: ReadonlyArray<readonly [RegExp, string]> = [
  [/No module named/, "PYTHONPATH"],
  [/cannot open shared object file/, "LD_LIBRARY_PATH"],
  [/Could not find or load main class/, "CLASSPATH"],
];

const withheldVariable: Rule = (line, { isWithheld }) => {
  const named = SAYS_UNSET.test(line) ? (line.match(/\b[A-Z][A-Z\d]*(_[A-Z\d]+)+\b/g) ?? []) : [];
  const implied = SEARCH_PATHS.flatMap(([error, name]) => (error.test(line) ? name : []));
  const name = [...named, ...implied].find(isWithheld);
  return (
    name &&
    `Your shell has ${name}, and the run did not. --pass-env ${name} lets it through, and the agent can then read it.`
  );
};

const wordsOf = (line: string): ReadonlyArray<string> => line.split(/[\s'"`:(),=]+/);

const hiddenFile: Rule = (line, { policy: { root, hidden } }, input) => {
  if (!/EACCES|ENOENT|permission denied|no such file|not found/i.test(line) || isOwnAttempt(line, input))
    return undefined;
  const names = wordsOf(line).map((word) => basename(word));
  const secret = hidden.find(
    ({ path, kind }) => kind === "file" && isWithin(root, path) && names.includes(basename(path)),
  );
  return (
    secret &&
    `${basename(secret.path)} is hidden as a secret. --allow-read ${shellWord(secret.path)} opens it, and the agent can then read it.`
  );
};

const hiddenInHome: Rule = (line, { policy: { root, hidden, hiddenHome: home } }, input) => {
  if (!home || !/ENOENT|no such file|not found|cannot (find|open)|can't open/i.test(line)) return undefined;
  // Beside the project's tools, what the agent itself looked for is not what they lack.
  if (runsProject(input) && isOwnAttempt(line, input)) return undefined;
  const open = [root, ...home.shown, ...hidden.map(({ path }) => path)];
  const path = wordsOf(line).find(
    (word) => word.startsWith(`${home.path}/`) && !open.some((one) => isWithin(one, word)),
  );
  return path && `--hide-home hides ${path}, if it exists. --allow-read opens it, or a folder that holds it.`;
};

const NO_NETWORK =
  /EAI_AGAIN|ENOTFOUND|ENETUNREACH|UnknownHostException|could(n't| not) resolve host|temporary failure in name resolution|network is unreachable|dial (tcp|udp)\b.* (lookup|:53)|CONNECT tunnel failed|tunneling socket could not|tunnel connection failed|blocked.by.allowlist/i;
const NOT_INSTALLED = /node_modules missing|find the node_modules state file|Bundler::GemNotFound/;
/** An agent often tries a program that is not there, but the user's check names only what they have. */
const NOT_FOR_CHECK = /sh: (line )?(\d+: )?[^\s:]+: (command )?not found$|No module named pytest/;

const missingDependencies: Rule = (line, { policy, isCheck, isOffline }, input) => {
  const wantedToFetch = isOffline && NO_NETWORK.test(line) && PACKAGE_MANAGER.test(`${input} ${line}`);
  if (!wantedToFetch && !NOT_INSTALLED.test(line) && !(isCheck && NOT_FOR_CHECK.test(line))) return undefined;
  const orSetup = policy.mode === "write" ? ", or with --setup, which runs first and has the network" : " first";
  const orHost = wantedToFetch && !isCheck ? " Or open their registry with --allow-host." : "";
  return `Commands cannot download dependencies. Install them in your own tree${orSetup}.${orHost}`;
};

const closedNetwork: Rule = (line, { isCheck, isOffline }, input) => {
  if (!isOffline || !NO_NETWORK.test(line) || isOwnAttempt(line, input)) return undefined;
  return isCheck
    ? "A check never has the network, so leave out the tests that need it."
    : "Commands reach only the hosts that --allow-host names.";
};

/** By the kind of its warning. A line gets the advice of the first rule that has any. */
const RULES: Readonly<Record<string, Rule>> = {
  "needs-scratch": readOnlyTree,
  "needs-variable": withheldVariable,
  "needs-hidden-file": hiddenFile,
  "needs-home-path": hiddenInHome,
  "needs-dependencies": missingDependencies,
  "needs-network": closedNetwork,
};

/** Longer lines are data, such as minified code, and no error message. */
const LINE_LENGTH = 1000;

/** Names what helps where a guard seems to have made a command fail: at most one warning of each kind. */
export const guardHints = (failed: ReadonlyArray<FailedCommand>, facts: GuardFacts): ReadonlyArray<Warning> => {
  const hints = new Map<string, Warning>();
  for (const { input, output } of failed) {
    for (const line of printable(output)
      .split(/\r?\n/)
      .filter(({ length }) => length <= LINE_LENGTH)) {
      const [found] = Object.entries(RULES).flatMap(([kind, rule]) => {
        const advice = rule(line.trim(), facts, input);
        const what = facts.isCheck ? "The check failed with" : "A command printed";
        return advice ? [{ kind, message: `${what} "${oneLine(line, 120)}". ${advice}` }] : [];
      });
      if (found && !hints.has(found.kind)) hints.set(found.kind, found);
    }
  }
  // A failed download prints many lines, and not each of them names its package manager.
  if (hints.has("needs-dependencies")) hints.delete("needs-network");
  return [...hints.values()];
};

/** A refusal that names the host says more than a tool's own words can. */
const isCoveredBy = (hint: Warning, { kind }: Warning): boolean =>
  kind === hint.kind || (hint.kind === "needs-network" && kind === "host-refused");

/** Adds the hints of each kind that the outcome does not have yet. */
export const withGuardHints = (outcome: Outcome, failed: ReadonlyArray<FailedCommand>, facts: GuardFacts): Outcome =>
  guardHints(failed, facts)
    .filter((hint) => !outcome.warnings.some((warning) => isCoveredBy(hint, warning)))
    .reduce(warn, outcome);

/** A login is never a variable to pass. */
export const withheldFrom =
  ({ commandEnv }: Enclosure, host: Host, logins: ReadonlyArray<string>): GuardFacts["isWithheld"] =>
  (name) => {
    const value = host.variable(name);
    return value !== undefined && commandEnv[name] === undefined && !logins.includes(value);
  };

/** Agents often run `npm test | tail`, whose exit code is that of `tail`. */
export const mayHaveFailed = ({ status, input }: { readonly status: string; readonly input: string }): boolean =>
  status === "failed" || (status === "succeeded" && /[|;]/.test(input) && runsProject(input));

const [KEPT_COMMANDS, KEPT_LENGTH] = [32, 16 * 1024];

/** Keeps the last few, and of each the end, so that a long run does not grow. */
export const withFailure = (
  failed: ReadonlyArray<FailedCommand>,
  { input, output = "" }: { readonly input: string; readonly output?: string | undefined },
): ReadonlyArray<FailedCommand> => [
  ...failed.slice(1 - KEPT_COMMANDS),
  // A plain slice would keep the whole text alive.
  structuredClone({ input: input.slice(0, LINE_LENGTH), output: output.slice(-KEPT_LENGTH) }),
];
