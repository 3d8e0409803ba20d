import { isatty } from "node:tty";
import { InvalidRequest, type Outcome, RunError } from "@pi-cli-subagent/core";
import type { CallError, HookOptions, HookResult } from "@pi-cli-subagent/runtime";
import { CANCELLED, howToSkip, letGo, readText } from "@pi-cli-subagent/runtime/apps";
import { jsonLine, printable } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { EXIT, worst } from "../exit.ts";
import { hookIn } from "../parse.ts";
import { labelsOf } from "../render/outcome.ts";
import { showProgress } from "../render/progress.ts";
import { exitOfRun, printResult } from "../render/result.ts";
import { problemText, type Terminal } from "../terminal.ts";
import type { CommandContext, Handler } from "./handler.ts";
import { jobFromFlags } from "./job-from-flags.ts";

const INPUT_BYTES = 64 * 1024 * 1024;

type Problem = Pick<CallError, "message" | "hint">;

export const hook: Handler = Effect.fnUntraced(function* (call) {
  const { terminal, flags } = call;
  const failOnStop = Effect.andThen(terminal.stopped, Effect.fail(new RunError(CANCELLED)));
  const options = yield* Effect.raceFirst(readOptions(call), failOnStop);
  const result = yield* Effect.scoped(follow(call, options));
  if (options.hook === "stop") return answerHost(terminal, result);

  const { out, err } = terminal;
  if (flags.json) out.write(jsonLine(result));
  else {
    for (const [at, report] of result.reports.entries()) {
      if (at > 0) out.write("\n");
      yield* printResult(terminal, { kind: "review", runs: report.runs, report }, {});
    }
    const [message = "", ...hints] = result.message?.split("\n") ?? [];
    if (result.blocks) err.write(`\n${problemText(err, "subagent", { message, hint: hints.join("\n") })}`);
    else if (result.message) err.write(`subagent: ${printable(result.message).replaceAll("\n", "\n  ")}\n`);
  }
  if (result.status !== "failed") return result.blocks ? EXIT.tripped : EXIT.ok;
  return worst(result.reports.flatMap(({ runs }) => runs.map(exitOfRun))) || EXIT.failed;
});

const readOptions = Effect.fnUntraced(function* (call: CommandContext): Effect.fn.Return<HookOptions, InvalidRequest> {
  const { flags } = call;
  const [name, ...rest] = call.args;
  if (flags.attach?.includes("-"))
    return yield* new InvalidRequest({ message: "A hook cannot attach standard input.", hint: "Attach a file." });
  // Git's two arguments come last, so AGENTS is there only in an odd number.
  const agents = rest.splice(0, rest.length % 2);
  const { kind: _, ...review } = yield* jobFromFlags({ ...call, command: "review", args: agents });
  const hasInput = name !== "pre-commit" && !isatty(0);
  const input = hasInput ? yield* readText(process.stdin, "standard input", INPUT_BYTES) : undefined;
  const own = { failOn: flags["fail-on"], host: flags.host, remote: rest[0], input };
  return { ...review, ...own, hook: name as HookOptions["hook"] };
});

const follow = Effect.fnUntraced(function* (
  { subagent, terminal, flags }: CommandContext,
  options: HookOptions,
): Effect.fn.Return<HookResult, CallError, Scope.Scope> {
  const { err } = terminal;
  const isSilent = flags.quiet || ((flags.json || options.hook === "stop") && !err.isTerminal);
  const progress = isSilent ? undefined : yield* showProgress(err);
  const onQueued = (runs: ReadonlyArray<Outcome>, step?: string): Effect.Effect<void> =>
    Effect.sync(() => {
      if (step === "review")
        progress?.conclude([`${printable(runs[0]?.title ?? "")}: asking ${labelsOf(runs).join(", ")}.`]);
      progress?.begin(runs, step);
    });
  return yield* subagent.hook(options, {
    onQueued,
    onEvent: (event) => Effect.sync(() => progress?.onEvent(event)),
    cancel: terminal.stopped,
  });
});

/** In the form that Claude Code and Codex both read. They show `systemMessage` to the user, and `reason` to the model. */
const answerHost = ({ out }: Terminal, { blocks, feedback, message }: HookResult): number => {
  const answer = {
    ...(blocks && { decision: "block", reason: feedback }),
    ...(message !== null && { systemMessage: `subagent: ${printable(message)}` }),
  };
  if (Object.keys(answer).length > 0) out.write(jsonLine(answer));
  return EXIT.ok;
};

/**
 * Reports any failure of a command line that calls a hook, even one that could not be parsed, and gives its exit
 * code. For another command it gives `undefined`. A host takes exit code 2 as "block", and would never let go.
 */
export const reportHookFailure = (
  argv: ReadonlyArray<string>,
  terminal: Terminal,
  problem: Problem,
  code: number,
): number | undefined => {
  const name = hookIn(argv);
  if (name === undefined) return undefined;
  if (name === "stop") return answerHost(terminal, letGo(problem));
  const skip = name === "unknown" ? null : howToSkip(name === "pre-commit" ? "commit" : "push");
  const hint = [problem.hint, skip].filter(Boolean).join("\n");
  terminal.err.write(problemText(terminal.err, "subagent", { message: problem.message, hint }));
  return name === "unknown" ? EXIT.failed : code;
};
