export interface Flag {
  readonly help: string;
  /** The value's placeholder. A flag without one is a switch. */
  readonly value?: string;
  readonly choices?: ReadonlyArray<string>;
  readonly isRepeatable?: true;
  readonly short?: string;
}

export const FLAGS = {
  cwd: { value: "DIR", help: "where the agent works; default the current folder" },
  model: { value: "M", help: "the model, passed to the agent unchanged" },
  effort: { value: "E", help: "the reasoning effort, passed unchanged" },
  focus: { value: "TEXT", help: "what to look at, added after the task" },
  "task-file": { value: "FILE", help: "read the task from a file" },
  attach: { value: "FILE", isRepeatable: true, help: "text or an image that goes with the task; - is standard input" },
  "add-dir": { value: "DIR", isRepeatable: true, help: "one more folder to read" },
  schema: { value: "FILE", help: "the answer must match this JSON Schema" },
  "max-cost": { value: "USD", help: "stop past this cost, or off; needs an agent that reports cost" },
  login: { value: "KIND", choices: ["auto", "subscription", "api-key"], help: "which login is billed" },
  timeout: { value: "D", help: "overall deadline: 90s, 20m, 2h or off; default 2h" },
  "idle-timeout": { value: "D", help: "longest silence from the agent; default off" },
  "pass-env": { value: "NAME", isRepeatable: true, help: "let one more variable through, to the agent's commands too" },
  "deny-read": { value: "PATH", isRepeatable: true, help: "hide one more path from the agent" },
  containment: {
    value: "TIER",
    choices: ["auto", "pid-namespace", "subreaper", "job-object", "process-group"],
    help: "use exactly this tier or refuse",
  },
  base: { value: "REF", help: "also review the commits since the merge base with REF" },
  staged: { help: "review what is staged" },
  commit: { value: "REV", help: "review one commit" },
  format: { value: "F", choices: ["text", "json", "markdown", "sarif"], help: "the form of a review's report" },
  "fail-on": {
    value: "LEVEL",
    choices: ["critical", "high", "medium", "low"],
    help: "exit 3 on a finding this severe or worse",
  },
  setup: { value: "COMMAND", help: "run in the worktree before the agent, with network" },
  check: { value: "COMMAND", help: "run afterwards, sandboxed, without network; exit 3 if it fails" },
  "include-ignored": {
    value: "PATH",
    isRepeatable: true,
    help: "also take this ignored file or folder that the agent wrote; . is all but build output",
  },
  background: { help: "print the id and return at once" },
  json: { help: "print JSON, and nothing else, on standard output" },
  events: { help: "print every event as a line of JSON" },
  quiet: { short: "q", help: "show no progress" },
  follow: { short: "f", help: "go on until the run has ended" },
  limit: { value: "N", help: "show this many; default 50" },
  all: { help: "show every run" },
  "older-than": { value: "D", help: "the age, such as 7d; default the keepRuns setting, or 30d" },
  "dry-run": { help: "only say what would be removed" },
  live: { help: "use your real login and model; this costs tokens" },
  config: { value: "FILE", help: "these settings in place of yours" },
  help: { short: "h", help: "show this help" },
} as const satisfies Record<string, Flag>;

export type FlagName = keyof typeof FLAGS;

type ValueOf<F> = F extends { isRepeatable: true }
  ? string[]
  : F extends { choices: ReadonlyArray<infer Choice> }
    ? Choice
    : F extends { value: string }
      ? string
      : true;

export type FlagValues = { readonly [Name in FlagName]?: ValueOf<(typeof FLAGS)[Name]> };
