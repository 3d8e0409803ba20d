import {
  AGENT,
  AGREEMENT,
  CHANGE,
  CROSS_CHECK,
  cwd,
  FIX,
  GUARDS,
  OUTPUT,
  PATCH,
  REPORT,
  retries,
  scratch,
  TASK,
  WORKTREE,
} from "./flags.ts";
import { hook } from "./hook.ts";
import { setup } from "./setup.ts";
import type { Verb } from "./verb.ts";

const { json, events } = OUTPUT;
const { login, containment } = GUARDS;

const ABOUT_AGENTS = "AGENTS is a comma list of name or name:model, such as codex,claude:opus.";
const ABOUT_TASK = "The task is the argument, --task-file, or standard input.";
const ABOUT_RUN =
  "RUN is a run's id or a group's, a unique prefix of one, or last for the newest call in this repository.";

export const VERBS = {
  run: {
    args: ["AGENTS", "[TASK]"],
    summary: "give agents a read-only task",
    details: `${ABOUT_AGENTS} ${ABOUT_TASK}`,
    flags: { cwd, ...TASK, scratch, ...GUARDS, ...OUTPUT },
    pi: { args: "AGENTS TASK", summary: "Ask, read-only", tool: "dispatch" },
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
    flags: { ...CHANGE, ...CROSS_CHECK, ...AGREEMENT, ...REPORT, cwd, ...AGENT, scratch, ...GUARDS, ...OUTPUT },
    pi: { args: "[AGENTS]", summary: "Review the current change", tool: "dispatch_review" },
    examples: [
      "review",
      "review codex,claude --base main --fail-on high",
      "review --staged --format markdown -- src",
      "review claude --run last",
      "review --doc plan.md",
    ],
  },
  implement: {
    args: ["AGENTS", "[TASK]"],
    summary: "let agents write, each in a new git worktree",
    details: `Your own tree changes only with \`subagent apply\`. ${ABOUT_AGENTS} ${ABOUT_TASK}`,
    flags: { ...WORKTREE, retries, cwd, ...TASK, ...GUARDS, ...OUTPUT },
    pi: { args: "AGENTS TASK", summary: "Make a change in a worktree", tool: "dispatch_implement" },
    examples: [
      'implement claude "Fix the off-by-one in paginate"',
      'implement codex "Add paging" --check "npm test" --retries 2',
    ],
  },
  fix: {
    args: ["AGENT", "[-- PATH…]"],
    summary: "review, fix, check and review again, in one worktree",
    details:
      "AGENT is the fixer, as name or name:model. It exits 0 only when a complete review finds nothing to fix, and the check and every reproduction pass. --max-tokens, --max-cost and --timeout are for the whole call. Your own tree changes only with `subagent apply`.",
    flags: {
      ...FIX,
      base: CHANGE.base,
      ...WORKTREE,
      ...CROSS_CHECK,
      ...AGREEMENT,
      cwd,
      ...AGENT,
      ...GUARDS,
      ...OUTPUT,
    },
    pi: { args: "AGENT", summary: "Fix the findings just shown, and review again", tool: "dispatch_fix" },
    examples: [
      'fix claude --check "npm test"',
      "fix codex --from last",
      "fix claude --base main --cross-check --max-tokens 2m",
    ],
  },
  resume: {
    args: ["RUN", "[TASK]"],
    summary: "a follow-up turn, as a new linked run",
    details: `It works in that run's folder or worktree, wherever you are. ${ABOUT_TASK}`,
    flags: { ...TASK, check: WORKTREE.check, retries, scratch, ...GUARDS, ...OUTPUT },
    // The run's mode decides which tool resumes it. This one has every parameter.
    pi: { args: "RUN TASK", summary: "Continue a run", tool: "dispatch_implement" },
    examples: ['resume 3fa9 "And the second caller?"'],
  },
  list: {
    args: [],
    summary: "list runs, this repository's first",
    flags: { limit: { value: "N", help: "show this many; default 50" }, all: { help: "show every run" }, cwd, json },
    pi: { args: "", summary: "List the runs" },
    examples: ["list --limit 10"],
  },
  show: {
    args: ["RUN"],
    summary: "show a run as it stands, or a review's or a fix's result",
    details: ABOUT_RUN,
    flags: { ...REPORT, json },
    pi: { args: "RUN", summary: "Bring a run's answer here" },
    examples: ["show 3fa9", "show 77c0 --format sarif"],
  },
  logs: {
    args: ["RUN"],
    summary: "show a run's events",
    details: ABOUT_RUN,
    flags: { follow: { short: "f", help: "go on until the run has ended" }, json, events },
    examples: ["logs 3fa9 --follow"],
  },
  wait: {
    args: ["RUN…"],
    summary: "wait for runs, and exit as they did",
    details: ABOUT_RUN,
    flags: { ...REPORT, json },
    examples: ['wait $(subagent run codex "Audit the parser" --background)'],
  },
  cancel: {
    args: ["RUN…"],
    summary: "end runs, and wait until they have",
    details: ABOUT_RUN,
    flags: { json },
    pi: { args: "RUN", summary: "Stop a run or a group" },
    examples: ["cancel 3fa9"],
  },
  diff: {
    args: ["RUN"],
    summary: "show what a run changed in its worktree",
    flags: {
      stat: {
        help: "files and line counts in place of the patch; a group gives its attempts side by side",
        pi: "Files and line counts. A group gives its attempts side by side",
      },
      ...PATCH,
      json,
    },
    pi: { args: "RUN", summary: "Read a run's change" },
    examples: ["diff 3fa9", "diff 77c0 --stat"],
  },
  apply: {
    args: ["RUN"],
    summary: "bring that change into your tree, all or nothing",
    flags: {
      branch: {
        value: "NAME",
        help: "commit it to this new branch, and leave your files and index alone",
        pi: "Commit it to this new branch, and leave your files alone",
      },
      ...PATCH,
      json,
    },
    pi: { args: "RUN", summary: "Apply a change, after asking" },
    examples: ["apply 3fa9", "apply 3fa9 --branch fix/paging", "apply 3fa9 --include-ignored src/lib/util.js"],
  },
  discard: {
    args: ["RUN"],
    summary: "remove a run's worktree and its change, or all of a group's",
    flags: { json },
    pi: { args: "RUN", summary: "Drop a change, after asking" },
    examples: ["discard 3fa9"],
  },
  dismiss: {
    args: ["[FINDING]", "[REASON]"],
    summary: "set a review's finding aside in this repository",
    details:
      "FINDING is the id that a report shows. It holds until the code there changes, and never for a more severe finding. Later reviewers are told the reason.",
    flags: {
      list: { help: "list this repository's dismissals", pi: "List this repository's dismissals" },
      undo: { value: "FINDING", help: "take a dismissal back", pi: "Take a dismissal back" },
      cwd: { ...cwd, help: "a folder in the repository; default the current folder" },
      json,
    },
    pi: { args: "[FINDING] [REASON]", summary: "Set a finding aside" },
    examples: ['dismiss 9c41e07b "The caller checks the bound"', "dismiss --list", "dismiss --undo 9c41e07b"],
  },
  hook,
  usage: {
    args: [],
    summary: "tokens and cost by agent, model and repository",
    details: "It adds up the records that prune has left. What an agent did not report is unknown, never zero.",
    flags: {
      since: { value: "D", help: "only runs this recent, such as 7d", pi: "Only runs this recent, such as 7d" },
      json,
    },
    pi: { args: "", summary: "Total tokens and cost" },
    examples: ["usage --since 7d"],
  },
  prune: {
    args: [],
    summary: "remove old records",
    details: "A run that is going on, or that holds work which was neither applied nor discarded, is kept.",
    flags: {
      "older-than": { value: "D", help: "the age, such as 7d; default the keepRuns setting, or 30d" },
      "dry-run": { help: "only say what would be removed" },
      json,
    },
    examples: ["prune --older-than 7d --dry-run"],
  },
  setup,
  doctor: {
    args: ["[AGENTS]"],
    summary: "what is installed, logged in and enforceable here",
    details: "It spends no tokens.",
    flags: { cwd, login, containment, json },
    pi: { args: "[AGENTS]", summary: "Check agents and guards" },
    examples: ["doctor"],
  },
  verify: {
    args: ["[AGENTS]"],
    summary: "prove the promises against the installed CLIs",
    details: "It drives them against a scripted model in a throw-away home, with no login and no tokens.",
    flags: { live: { help: "use your real login and model; this costs tokens" }, containment, json },
    examples: ["verify", "verify codex --json"],
  },
  mcp: { args: [], summary: "serve MCP over standard input and output", flags: {}, examples: ["mcp"] },
  completions: {
    args: ["SHELL"],
    summary: "print completions for bash, zsh or fish",
    flags: {},
    examples: [
      "completions bash >> ~/.bashrc",
      "completions zsh >> ~/.zshrc",
      "completions fish > ~/.config/fish/completions/subagent.fish",
    ],
  },
} as const satisfies Record<string, Verb>;
