import { dirname, parse } from "node:path";
import {
  type Child,
  collect,
  type Enclosure,
  type EnclosureSpec,
  type Policy,
  type RunError,
  type SandboxShape,
  type Warning,
} from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import { oneLine, systemVariables } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import { candidateTiers, contain } from "../containment/index.ts";
import { findFences } from "../fence/back-ends.ts";
import { readMachine } from "../machine.ts";
import { explainChoice, explainRefusal, type FailedStack, type Stack } from "./explain.ts";

export type Tools = Pick<SandboxShape, "host" | "which" | "remember">;

/**
 * Takes the strongest stack in which a trivial command, and then the caller's probe, really run.
 * Only passes are remembered: a stronger stack is tried on every run, and is used as soon as the machine is mended.
 */
export const chooseStack = Effect.fnUntraced(function* (
  tools: Tools,
  policy: Policy,
  { fence: kind, probe, recheck }: EnclosureSpec,
  enclose: (stack: Stack) => Enclosure,
): Effect.fn.Return<{ readonly stack: Stack; readonly warnings: ReadonlyArray<Warning> }, RunError> {
  const { host, which, remember } = tools;
  const { containment } = policy;
  const { fences, missing, isForced } = yield* findFences(tools, kind);
  const unshare = (yield* which("unshare")) ?? "";
  const files = [process.execPath, unshare, ...fences.map(({ file }) => file)];
  const machine = readMachine();
  const tiers = candidateTiers(host).filter((tier) => containment === "auto" || tier === containment);
  // Only a fence can take the network away. Any other kind falls back to none, unless the user named a fence.
  const choices = kind === "offline" || isForced ? fences : [...fences, undefined];
  // Each worktree and snapshot has a path of its own, but is shown at the same one.
  const project =
    policy.layers && policy.layers.origin !== policy.root ? [policy.layers, policy.mode, policy.hiddenHome] : policy;
  const situation = { host, machine, containment, kind, missing, isForced };

  const trivial = Effect.map(which("true"), (file) =>
    file && host.platform !== "win32" ? { file, args: [] } : { file: process.execPath, args: ["--version"] },
  );
  // It uses nothing of the policy, so that no repository can make the fence look unavailable.
  const launch = Effect.fnUntraced(function* (stack: Stack): Effect.fn.Return<void, RunError> {
    const bare = { ...(yield* trivial), cwd: parse(process.execPath).root, env: systemVariables(host) };
    yield* succeeds(contain(stack.tier, bare, tools, stack.fence?.bare(kind, bare.cwd)));
    const { tier, fence } = stack;
    if (fence?.prove)
      yield* fence.prove((command, inside) => contain(tier, command, tools, inside), enclose(stack).tmpDir);
  });

  const failures: FailedStack[] = [];
  for (const stack of choices.flatMap((fence) => tiers.map((tier): Stack => ({ tier, fence })))) {
    const passes = (name: string, more: ReadonlyArray<string>, trial: Effect.Effect<void, RunError>) => {
      const key = JSON.stringify([name, stack.tier, stack.fence && [stack.fence.file, kind], machine]);
      return Effect.result(remember(key, [...files, ...more], Effect.as(trial, "passed"), { refresh: recheck }));
    };
    const launched = yield* passes("launch", [], launch(stack));
    if (Result.isFailure(launched)) {
      failures.push({ stack, stage: "launch", error: launched.failure });
      continue;
    }
    const enclosure = enclose(stack);
    const trial = Effect.suspend(() => probe?.run(enclosure) ?? Effect.void);
    // A sandbox that starts under some paths can fail under others.
    const paths = [host.home, host.variable("PATH"), dirname(enclosure.tmpDir), dirname(enclosure.privateDir), project];
    const probed = probe ? yield* passes(JSON.stringify(["probe", probe.key, paths]), probe.files, trial) : launched;
    if (Result.isSuccess(probed)) return { stack, warnings: explainChoice(situation, stack, failures) };
    // Fewer wrappers would mend neither another kind of failure, nor a fence that fails on this policy alone.
    if (probed.failure.kind !== "guard-unavailable") return yield* probed.failure;
    const { file, args } = yield* trivial;
    if (stack.fence) yield* succeeds(enclosure.spawn({ program: file, args }));
    failures.push({ stack, stage: "probe", error: probed.failure });
  }
  return yield* explainRefusal(situation, failures);
});

export const succeeds = (start: Effect.Effect<Child, RunError, Scope.Scope>): Effect.Effect<void, RunError> => {
  const fail = (message: string): Effect.Effect<never, RunError> => Effect.fail(guardUnavailable(message, null));
  return start.pipe(
    Effect.flatMap((child) => collect(child)),
    Effect.scoped,
    Effect.flatMap(({ code, signal, stderr }) =>
      code === 0 ? Effect.void : fail(oneLine(stderr, 300) || `A trivial command ended with ${signal ?? code}.`),
    ),
    Effect.timeoutOrElse({ duration: "30 seconds", orElse: () => fail("A trivial command did not end.") }),
  );
};
