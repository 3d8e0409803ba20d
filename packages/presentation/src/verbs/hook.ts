import { AGENT, AGREEMENT, CHANGE, CROSS_CHECK, cwd, GUARDS, OUTPUT, REPORT, scratch } from "./flags.ts";
import type { Verb } from "./verb.ts";

export const hook = {
  args: ["HOOK", "[AGENTS]", "[-- PATH…]"],
  summary: "review from a git hook, or when a host agent stops",
  details:
    "HOOK is pre-commit, pre-push or stop. The first two refuse the commit or the push on a serious finding, and when the review fails. pre-push reads git's list from standard input, and takes git's two arguments after AGENTS. stop hands serious findings back to the host agent, at most twice for one prompt, and always exits 0.",
  flags: {
    "fail-on": { ...REPORT["fail-on"], help: "block on a finding this severe or worse; default high" },
    base: { ...CHANGE.base, help: "pre-push: leave out the commits that REF has; stop: add the commits since REF" },
    host: {
      value: "HOST",
      choices: ["claude", "codex"],
      help: "stop: the agent that stopped, which by default does not review",
    },
    ...CROSS_CHECK,
    ...AGREEMENT,
    cwd,
    ...AGENT,
    attach: { ...AGENT.attach, help: "text or an image that goes with the task" },
    scratch,
    ...GUARDS,
    timeout: { ...GUARDS.timeout, help: "deadline: 90s, 20m, 2h or off; default 2h, and 10m for stop" },
    json: OUTPUT.json,
    quiet: OUTPUT.quiet,
  },
  examples: ["hook pre-commit", 'hook pre-push codex "$@"', "hook stop --host claude --fail-on critical"],
} as const satisfies Verb;
