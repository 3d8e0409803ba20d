import type { FlagName } from "./flags.ts";

export interface Command {
  /** As the usage line shows them: `[…]` is optional, and `…` repeats. */
  readonly args: ReadonlyArray<string>;
  readonly summary: string;
  readonly details?: string;
  readonly flags: ReadonlyArray<FlagName>;
  readonly examples: ReadonlyArray<string>;
}

const AGENT: FlagName[] = ["model", "effort", "focus", "attach", "add-dir"];
const TASK: FlagName[] = ["task-file", ...AGENT, "schema"];
const GUARDS: FlagName[] = ["max-cost", "login", "timeout", "idle-timeout", "pass-env", "deny-read", "containment"];
const OUTPUT: FlagName[] = ["background", "json", "events", "quiet"];

const ABOUT_AGENTS = "AGENTS is a comma list of name or name:model, such as codex,claude:opus.";
const ABOUT_TASK = "The task is the argument, --task-file, or standard input.";
const ABOUT_RUN = "RUN is a run's id or a group's, or a unique prefix of one.";

export const COMMANDS = {
  run: {
    args: ["AGENTS", "[TASK]"],
    summary: "give agents a read-only task",
    details: `${ABOUT_AGENTS} ${ABOUT_TASK}`,
    flags: ["cwd", ...TASK, ...GUARDS, ...OUTPUT],
    examples: [
      'run codex "Why does the login test fail?"',
      'run codex,claude:opus "Is this lock safe?" --focus src/lock.ts',
      'run claude "Explain this log" --attach - < build.log',
    ],
  },
  review: {
    args: ["[AGENTS]", "[-- PATH…]"],
    summary: "review a change, and merge the findings",
    details: `By default it covers all uncommitted work, untracked files included. ${ABOUT_AGENTS} Without it: the defaultAgents setting, or whichever of codex and claude are ready.`,
    flags: ["base", "staged", "commit", "format", "fail-on", "cwd", ...AGENT, ...GUARDS, ...OUTPUT],
    examples: ["review", "review codex,claude --base main --fail-on high", "review --staged --format markdown -- src"],
  },
  implement: {
    args: ["AGENTS", "[TASK]"],
    summary: "let agents write, each in a new git worktree",
    details: `Your own tree changes only with \`subagent apply\`. ${ABOUT_AGENTS} ${ABOUT_TASK}`,
    flags: ["setup", "check", "cwd", ...TASK, ...GUARDS, ...OUTPUT],
    examples: [
      'implement claude "Fix the off-by-one in paginate"',
      'implement codex "Add retries" --setup "npm ci" --check "npm test"',
    ],
  },
  resume: {
    args: ["RUN", "[TASK]"],
    summary: "a follow-up turn, as a new linked run",
    details: `It works in that run's folder or worktree, wherever you are. ${ABOUT_TASK}`,
    flags: [...TASK, "check", ...GUARDS, ...OUTPUT],
    examples: ['resume 3fa9 "And the second caller?"'],
  },
  list: {
    args: [],
    summary: "list runs, this repository's first",
    flags: ["limit", "all", "cwd", "json"],
    examples: ["list --limit 10"],
  },
  show: {
    args: ["RUN"],
    summary: "show a run as it stands, or a review's report",
    details: ABOUT_RUN,
    flags: ["format", "fail-on", "json"],
    examples: ["show 3fa9", "show 77c0 --format sarif"],
  },
  logs: {
    args: ["RUN"],
    summary: "show a run's events",
    details: ABOUT_RUN,
    flags: ["follow", "json", "events"],
    examples: ["logs 3fa9 --follow"],
  },
  wait: {
    args: ["RUN…"],
    summary: "wait for runs, and exit as they did",
    details: ABOUT_RUN,
    flags: ["format", "fail-on", "json"],
    examples: ['wait $(subagent run codex "Audit the parser" --background)'],
  },
  cancel: {
    args: ["RUN…"],
    summary: "end runs, and wait until they have",
    details: ABOUT_RUN,
    flags: ["json"],
    examples: ["cancel 3fa9"],
  },
  diff: {
    args: ["RUN"],
    summary: "show what a run changed in its worktree",
    flags: ["include-ignored", "json"],
    examples: ["diff 3fa9"],
  },
  apply: {
    args: ["RUN"],
    summary: "bring that change into your tree, all or nothing",
    flags: ["include-ignored", "json"],
    examples: ["apply 3fa9", "apply 3fa9 --include-ignored src/lib/util.js"],
  },
  discard: {
    args: ["RUN"],
    summary: "remove a run's worktree and its change",
    flags: ["json"],
    examples: ["discard 3fa9"],
  },
  prune: {
    args: [],
    summary: "remove old records",
    details: "A run that is going on, or that holds work which was neither applied nor discarded, is kept.",
    flags: ["older-than", "dry-run", "json"],
    examples: ["prune --older-than 7d --dry-run"],
  },
  doctor: {
    args: ["[AGENTS]"],
    summary: "what is installed, logged in and enforceable here",
    details: "It spends no tokens.",
    flags: ["cwd", "login", "containment", "json"],
    examples: ["doctor"],
  },
  verify: {
    args: ["[AGENTS]"],
    summary: "prove the promises against the installed CLIs",
    details: "It drives them against a scripted model in a throw-away home, with no login and no tokens.",
    flags: ["live", "containment", "json"],
    examples: ["verify", "verify codex --json"],
  },
  mcp: { args: [], summary: "serve MCP over standard input and output", flags: [], examples: ["mcp"] },
  completions: {
    args: ["SHELL"],
    summary: "print completions for bash, zsh or fish",
    flags: [],
    examples: [
      "completions bash >> ~/.bashrc",
      "completions zsh >> ~/.zshrc",
      "completions fish > ~/.config/fish/completions/subagent.fish",
    ],
  },
} as const satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;

export const isCommand = (name: string | undefined): name is CommandName =>
  name !== undefined && Object.hasOwn(COMMANDS, name);

export const flagsOf = (name: CommandName): ReadonlyArray<FlagName> => [...COMMANDS[name].flags, "config", "help"];

export const usageOf = (name: CommandName): string => ["subagent", name, ...COMMANDS[name].args].join(" ");
