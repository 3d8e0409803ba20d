import { constants } from "node:os";
import { VERBS, type VerbName } from "@pi-cli-subagent/presentation/verbs";
import type { CallError } from "@pi-cli-subagent/runtime";
import { Operations, type OwnProcess, ownFault, runMain } from "@pi-cli-subagent/runtime/apps";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import { apply, diff, discard } from "./commands/changes.ts";
import { doctor, verify } from "./commands/checks.ts";
import { CALLBACK, complete, completions } from "./commands/completions.ts";
import { dismiss } from "./commands/dismiss.ts";
import { dispatch } from "./commands/dispatch.ts";
import type { Handler } from "./commands/handler.ts";
import { cancel, list, logs, prune, show, usage, wait } from "./commands/history.ts";
import { hook, reportHookFailure } from "./commands/hook.ts";
import { setup } from "./commands/setup.ts";
import { EXIT } from "./exit.ts";
import { help } from "./help.ts";
import { parse } from "./parse.ts";
import { makeTerminal, problemText, type Terminal } from "./terminal.ts";

/** A stop interrupts these, and waits for their cleanup. */
const stoppable =
  (handler: Handler): Handler =>
  (call) =>
    Effect.raceFirst(handler(call), Effect.as(call.terminal.stopped, EXIT.failed));

const HANDLERS: Record<Exclude<VerbName, "mcp">, Handler> = {
  run: dispatch,
  review: dispatch,
  implement: dispatch,
  fix: dispatch,
  resume: dispatch,
  list: stoppable(list),
  show: stoppable(show),
  logs: stoppable(logs),
  wait: stoppable(wait),
  cancel: stoppable(cancel),
  diff: stoppable(diff),
  apply: stoppable(apply),
  discard: stoppable(discard),
  dismiss: stoppable(dismiss),
  hook,
  setup: stoppable(setup),
  usage: stoppable(usage),
  prune: stoppable(prune),
  doctor: stoppable(doctor),
  verify: stoppable(verify),
  completions,
};

export const main = (argv: ReadonlyArray<string>): void =>
  runMain((own) => {
    const terminal = makeTerminal(own);
    return execute(argv, terminal, own).pipe(
      Effect.catch((error) => report(argv, terminal, error, exitOf(error))),
      Effect.catchCause((cause) => report(argv, terminal, ownFault(Cause.squash(cause)), EXIT.failed)),
      Effect.map((code) => {
        const signal = own.stopSignal();
        // Windows has no number for SIGPIPE.
        return signal ? 128 + (constants.signals[signal] ?? 13) : code;
      }),
    );
  });

/** A fix can pass its deadline before it has a run. */
const exitOf = (error: CallError): number => {
  if (error._tag === "InvalidRequest") return EXIT.wrongCall;
  return error._tag === "RunError" && error.kind === "timeout" ? EXIT.deadline : EXIT.failed;
};

const report = (
  argv: ReadonlyArray<string>,
  terminal: Terminal,
  problem: Pick<CallError, "message" | "hint">,
  code: number,
): Effect.Effect<number> =>
  Effect.sync(() => {
    const forHook = reportHookFailure(argv, terminal, problem, code);
    if (forHook !== undefined) return forHook;
    terminal.err.write(problemText(terminal.err, "subagent", problem));
    return code;
  });

const withOperations = <A, E>(
  config: string | undefined,
  use: (subagent: Operations["Service"]) => Effect.Effect<A, E>,
): Effect.Effect<A, E> => Effect.provide(Effect.flatMap(Operations, use), Operations.layer({ config }));

const execute = Effect.fnUntraced(function* (
  argv: ReadonlyArray<string>,
  terminal: Terminal,
  own: OwnProcess,
): Effect.fn.Return<number, CallError> {
  const { out, err } = terminal;
  if (argv.length === 0) {
    err.write(help(undefined, err.columns()));
    return EXIT.wrongCall;
  }
  if (argv[0] === CALLBACK) {
    const words = yield* withOperations(undefined, (subagent) => complete(subagent, argv.slice(1)));
    out.write(words.map((word) => `${word}\n`).join(""));
    return words.length > 0 ? EXIT.ok : EXIT.failed;
  }
  const parsed = yield* Effect.fromResult(parse(argv));
  if (parsed.command === "help") {
    out.write(help(parsed.topic, out.columns()));
    return EXIT.ok;
  }
  const { command, flags } = parsed;
  if (command === "mcp") {
    const { serve } = yield* Effect.promise(() => import("@pi-cli-subagent/mcp"));
    return yield* serve(own, { config: flags.config });
  }
  // A follow-up's run is looked up by its job, which reports a wrong one as an outcome.
  const takesIds = command !== "resume" && VERBS[command].args[0]?.startsWith("RUN");
  return yield* withOperations(flags.config, (subagent) =>
    Effect.flatMap(
      Effect.forEach(parsed.args, (arg) => (takesIds ? subagent.resolveId(arg) : Effect.succeed(arg))),
      (args) => HANDLERS[command]({ ...parsed, args, subagent, terminal }),
    ),
  );
});
