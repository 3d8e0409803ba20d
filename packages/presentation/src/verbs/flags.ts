export interface Flag {
  readonly help: string;
  /** The value's placeholder. A flag without one is a switch. */
  readonly value?: string;
  readonly choices?: ReadonlyArray<string>;
  readonly isRepeatable?: true;
  readonly short?: string;
  /** The field of the job that it sets, which is also its name as a tool's parameter. */
  readonly field?: string;
  /** For a switch that sets its field to `false`. */
  readonly turnsOff?: true;
  /** What the value is, where the job does not take it as it was typed. */
  readonly type?: "path" | "count" | "duration" | "usd" | "tokens" | "json";
  /** Offers it to the tools and `/subagent`, with this description. Never set it on a flag that can loosen a guard. */
  readonly tool?: string;
  /** Offers it to `/subagent` on a verb that has no tool, with this description. */
  readonly pi?: string;
}

export type Flags = Readonly<Record<string, Flag>>;

// Each verb takes whole groups or single flags, and its help lists them in this order.

export const AGENT = {
  model: {
    value: "M",
    help: "the model, passed to the agent unchanged",
    field: "model",
    tool: "Only if the user names one.",
  },
  effort: {
    value: "E",
    help: "the reasoning effort, passed unchanged",
    field: "effort",
    tool: "Reasoning effort, such as low or high.",
  },
  focus: {
    value: "TEXT",
    help: "what to look at, added after the task",
    field: "focus",
    tool: "What to look at most.",
  },
  attach: {
    value: "FILE",
    isRepeatable: true,
    help: "text or an image that goes with the task; - is standard input",
    tool: "Paths of text files or images.",
  },
  "add-dir": { value: "DIR", isRepeatable: true, help: "one more folder to read", field: "addDirs", type: "path" },
} as const satisfies Flags;

export const TASK = {
  "task-file": { value: "FILE", help: "read the task from a file" },
  ...AGENT,
  schema: {
    value: "FILE",
    help: "the answer must match this JSON Schema",
    field: "schema",
    type: "json",
    tool: "A JSON Schema for the answer, which comes back in data.",
  },
} as const satisfies Flags;

export const GUARDS = {
  "max-cost": {
    value: "USD",
    help: "stop past this cost, or off; needs an agent that reports cost",
    field: "maxCost",
    type: "usd",
  },
  "max-tokens": {
    value: "N",
    help: "stop past this many tokens in all: 500000, 500k, 2m or off",
    field: "maxTokens",
    type: "tokens",
  },
  login: { value: "KIND", choices: ["auto", "subscription", "api-key"], help: "which login is billed", field: "login" },
  timeout: {
    value: "D",
    help: "overall deadline: 90s, 20m, 2h or off; default 2h",
    field: "timeout",
    type: "duration",
  },
  "idle-timeout": {
    value: "D",
    help: "longest silence from the agent; default off",
    field: "idleTimeout",
    type: "duration",
  },
  "pass-env": {
    value: "NAME",
    isRepeatable: true,
    help: "let one more variable through, to the agent's commands too",
    field: "passEnv",
  },
  "allow-host": {
    value: "HOST",
    isRepeatable: true,
    help: "let the agent's commands reach name, *.name or name:port",
    field: "allowHosts",
  },
  web: { help: "turn on the agent's own web search", field: "web" },
  "deny-read": {
    value: "PATH",
    isRepeatable: true,
    help: "hide one more path from the agent",
    field: "denyRead",
    type: "path",
  },
  "hide-home": { help: "show only the repository and toolchains under the home folder", field: "hideHome" },
  "allow-read": {
    value: "PATH",
    isRepeatable: true,
    help: "open a project's secret file, or a path that --hide-home hides",
    field: "allowRead",
    type: "path",
  },
  containment: {
    value: "TIER",
    choices: ["auto", "pid-namespace", "subreaper", "job-object", "process-group"],
    help: "use exactly this tier or refuse",
    field: "containment",
  },
} as const satisfies Record<string, Flag & { readonly tool?: never }>;

export const CHANGE = {
  base: {
    value: "REF",
    help: "also review the commits since the merge base with REF",
    field: "base",
    tool: "Also review the commits since the merge base with this ref.",
  },
  staged: { help: "review what is staged", field: "staged", tool: "Review only what is staged." },
  head: {
    value: "REV",
    help: "with --base: review up to this commit, without the working tree",
    field: "head",
    tool: "With base: end at this commit.",
  },
  commit: {
    value: "REV",
    help: "review one commit, or the range A..B",
    field: "commit",
    tool: "Review only this commit, or A..B.",
  },
  run: {
    value: "RUN",
    help: "review the change that a write run made",
    field: "run",
    tool: "A write run's id, or last: review its change.",
  },
  doc: {
    value: "FILE",
    isRepeatable: true,
    help: "review a plan or design against the repository",
    field: "doc",
    type: "path",
    tool: "Paths of plans or designs to review; needs no diff.",
  },
} as const satisfies Flags;

export const CROSS_CHECK = {
  "cross-check": {
    help: "have another agent examine each finding, and run its reproduction",
    field: "crossCheck",
    tool: "Have another agent examine each finding, and run its reproduction.",
  },
  "no-cross-check": { help: "do not, whatever the settings say", field: "crossCheck", turnsOff: true },
} as const satisfies Flags;

/** It loosens a gate, so no tool gets it. */
export const AGREEMENT = {
  "min-agreement": {
    value: "N",
    help: "set aside what fewer than N reviewers raised, unless it is reproduced or confirmed",
    field: "minAgreement",
    type: "count",
  },
} as const satisfies Record<string, Flag & { readonly tool?: never }>;

export const REPORT = {
  format: {
    value: "F",
    choices: ["text", "json", "markdown", "sarif", "github"],
    help: "the form of a review's report",
  },
  "fail-on": {
    value: "LEVEL",
    choices: ["critical", "high", "medium", "low"],
    help: "exit 3 on a finding this severe or worse",
  },
} as const satisfies Flags;

export const WORKTREE = {
  setup: { value: "COMMAND", help: "run in the worktree before the agent, with network; or off", field: "setup" },
  check: {
    value: "COMMAND",
    help: "run afterwards, sandboxed, without network; exit 3 if it fails; or off",
    field: "check",
    tool: "A command to run afterwards, with no network, such as the tests.",
  },
} as const satisfies Flags;

export const retries = {
  value: "N",
  help: "after a red check, hand its output back to the agent, up to N times; default 0",
  field: "retries",
  type: "count",
  tool: "How many times to hand a failed check back. Default: 0.",
} as const satisfies Flag;

export const FIX = {
  from: {
    value: "GROUP",
    help: "start from this review, or carry on this fix",
    field: "from",
    tool: "A review's groupId to start from, or a fix's to carry on.",
  },
  reviewers: {
    value: "AGENTS",
    help: "who reviews; default the ready agents other than the fixer",
    field: "reviewers",
    tool: "Default: the other agents.",
  },
  rounds: {
    value: "N",
    help: "at most this many fixes; default 3",
    field: "rounds",
    type: "count",
    tool: "Most fixes. Default: 3.",
  },
  "fail-on": { ...REPORT["fail-on"], help: "fix what is this severe or worse; default medium", field: "failOn" },
} as const satisfies Flags;

export const OUTPUT = {
  background: { help: "print the id and return at once", tool: "Return an id at once; collect with dispatch_runs." },
  json: { help: "print JSON, and nothing else, on standard output" },
  events: { help: "print every event as a line of JSON" },
  quiet: { short: "q", help: "show no progress" },
} as const satisfies Flags;

export const PATCH = {
  "include-ignored": {
    value: "PATH",
    isRepeatable: true,
    help: "also take this ignored file or folder that the agent wrote; . is all but build output",
    field: "includeIgnored",
    pi: "An ignored file or folder that the agent wrote; . is all but build output",
  },
} as const satisfies Flags;

export const scratch = {
  help: "let commands write the whole tree, and throw every write away",
  field: "scratch",
} as const satisfies Flag;

export const cwd = {
  value: "DIR",
  help: "where the agent works; default the current folder",
  field: "cwd",
  tool: "The folder to work in. Default: the current project.",
} as const satisfies Flag;

/** Every verb takes these. */
export const COMMON = {
  config: { value: "FILE", help: "these settings in place of yours" },
  help: { short: "h", help: "show this help" },
} as const satisfies Flags;
