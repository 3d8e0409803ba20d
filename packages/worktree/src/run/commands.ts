import { mkdir } from "node:fs/promises";
import { type Enclosure, type Policy, RunError, Sandbox, type Workspace } from "@pi-cli-subagent/core";
import { type ActiveRun, type Problem, withGuardHints, withheldFrom } from "@pi-cli-subagent/core/internal";
import { onDisk, removeFolder } from "@pi-cli-subagent/system";
import * as Data from "effect/Data";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Layout } from "../worktree.ts";
import { setupEnvironment } from "./setup-env.ts";
import { runShell, type ShellResult } from "./shell.ts";

/** The user's setup command did not succeed. */
class SetupError extends Data.TaggedError("SetupError")<{ readonly message: string; readonly hint: string }> {}

export const runSetup = Effect.fnUntraced(function* (
  run: ActiveRun,
  command: string,
  { cache }: Layout,
  policy: Policy,
): Effect.fn.Return<void, Problem, Sandbox | Scope.Scope> {
  const sandbox = yield* Sandbox;
  yield* Effect.acquireRelease(
    onDisk("make a cache for setup", () => mkdir(cache, { recursive: true })),
    () => Effect.ignore(removeFolder(cache)),
  );
  const enclosure = yield* sandbox.open(policy, { fence: "strict" });
  if (!enclosure.fenced) {
    const message = "There is no fence here, so setup could read and write whatever you can.";
    yield* run.record([{ type: "notice", kind: "weaker-guard", message }]);
  }
  // An agent with a sandbox of its own never meets this fence, so its run would not say these.
  const gaps = enclosure.lacks ? enclosure.warnings.filter(({ kind }) => kind === "weaker-guard") : [];
  yield* run.record(gaps.map((warning) => ({ type: "notice", ...warning })));
  const environment = yield* setupEnvironment(sandbox.host, enclosure, cache, policy.passEnv);
  const { exitCode, output } = yield* runAsToolCall("setup", command, enclosure, run, environment);
  if (exitCode === 0) return;
  yield* run.failIfStopped;
  const how = exitCode === null ? "was killed" : `exited with code ${exitCode}`;
  return yield* new SetupError({
    message: `The setup command ${how}, so no agent started${output ? `:\n${output}` : "."}`,
    hint: "Setup can write only the worktree, and has no login. Give it a token with --pass-env.",
  });
}, Effect.scoped);

export const openForCheck = (policy: Policy): Effect.Effect<Enclosure, RunError, Sandbox | Scope.Scope> =>
  Effect.flatMap(Sandbox, (sandbox) => sandbox.open(policy, { fence: "offline" })).pipe(
    Effect.mapError(
      ({ kind, message, hint }) =>
        new RunError({
          kind,
          message: `The check would run the agent's code, and cannot be sandboxed here. ${message}`,
          hint: `${hint ? `${hint} ` : ""}Or leave out --check, and run it yourself once you have read the diff.`,
        }),
    ),
  );

export const runCheck = Effect.fnUntraced(function* (
  run: ActiveRun,
  command: string,
  policy: Policy,
): Effect.fn.Return<NonNullable<Workspace["check"]>, RunError, Sandbox | Scope.Scope> {
  const enclosure = yield* openForCheck(policy);
  const { warnings, view } = enclosure;
  yield* run.record(warnings.flatMap((warning) => (warning.kind === "layers" ? { type: "notice", ...warning } : [])));
  const result = yield* runAsToolCall("check", command, enclosure, run, {});
  const failed = result.exitCode ? [run.redact({ input: command, output: result.output })] : [];
  const isWithheld = withheldFrom(enclosure, (yield* Sandbox).host, run.secrets);
  const facts = { policy: view?.policy ?? policy, isCheck: true, isOffline: true, isWithheld };
  run.outcome = withGuardHints(run.outcome, failed, facts);
  return { command, ...result };
}, Effect.scoped);

const runAsToolCall = (
  name: "setup" | "check",
  input: string,
  enclosure: Enclosure,
  run: ActiveRun,
  extra: Parameters<typeof runShell>[2],
): Effect.Effect<ShellResult, RunError, Sandbox> =>
  Effect.suspend(() => {
    run.addSecrets(enclosure.secrets);
    const command = runShell(enclosure, input, extra, Deferred.await(run.stopped));
    return asToolCall(run, { id: `subagent-${name}`, name, input }, command);
  });

/** Records a command of our own among the run's events, as a tool call. */
export const asToolCall = Effect.fnUntraced(function* <E extends Problem>(
  run: ActiveRun,
  call: Readonly<Record<"id" | "name" | "input", string>>,
  command: Effect.Effect<ShellResult, E, Sandbox>,
): Effect.fn.Return<ShellResult, E, Sandbox> {
  const tool = { type: "tool", kind: "command", ...call } as const;
  yield* Effect.raceFirst(run.record([{ ...tool, status: "started" }]), Deferred.await(run.stopped));
  const result = yield* Effect.tapError(command, ({ message }) =>
    run.record([{ ...tool, status: "failed", output: message }]),
  );
  yield* run.record([{ ...tool, status: result.exitCode === 0 ? "succeeded" : "failed", output: result.output }]);
  return result;
});
