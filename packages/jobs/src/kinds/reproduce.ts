import type { PolicySpec, Sandbox } from "@pi-cli-subagent/core";
import type { ActiveRun, Problem } from "@pi-cli-subagent/core/internal";
import type { FullFinding, ReviewSubject } from "@pi-cli-subagent/review";
import type { Evidence, Opinion, Trial } from "@pi-cli-subagent/review/internal";
import { CROSS_CHECK_LIMITS, checkOutBase, hasFailed } from "@pi-cli-subagent/review/internal";
import { newId } from "@pi-cli-subagent/system";
import { asToolCall } from "@pi-cli-subagent/worktree/internal";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { type JobContext, snapshotFolder } from "../context/context.ts";
import { runScript } from "./run-script.ts";

/** Makes a snapshot of the base when it is first asked for, and gives what its policy has in place of the reviewed one's. */
export type Base = Effect.Effect<Pick<PolicySpec, "cwd" | "snapshotOf">, Problem, Sandbox>;

/** `undefined` before the first commit. The snapshot goes when the scope closes. */
export const baseOf = Effect.fnUntraced(function* (
  job: JobContext,
  subject: ReviewSubject,
): Effect.fn.Return<Base | undefined, never, Scope.Scope> {
  if (subject.base === null) return undefined;
  const cwd = yield* snapshotFolder(job, newId());
  // It must be shown as the reviewed version is, or the two would differ by more than the change.
  const place = subject.folder === subject.root ? { cwd, snapshotOf: subject.root } : { cwd };
  return yield* Effect.cached(Effect.as(checkOutBase(subject, subject.base, cwd), place));
});

const WHERE: Record<Trial["on"], string> = { reviewed: "as reviewed", patched: "with the patch", base: "on the base" };

/**
 * Runs an examiner's script on the reviewed version and, if it fails there, on a control. Each trial is a step of the
 * examiner's run: it is among that run's events, hides what that run does, and stops when it does.
 */
export const reproduce = Effect.fnUntraced(function* (
  run: ActiveRun,
  trees: { readonly reviewed: PolicySpec; readonly base: Base | undefined },
  { id, title }: FullFinding,
  { script, patch }: Opinion,
): Effect.fn.Return<Evidence, never, Sandbox> {
  const trials: Trial[] = [];
  if (script === null) return { trials };
  if ([script, patch ?? ""].some((text) => Buffer.byteLength(text) > CROSS_CHECK_LIMITS.bytes))
    return {
      trials,
      problem: `Its script was not run: it or its patch is over ${CROSS_CHECK_LIMITS.bytes / 1024} KiB.`,
    };

  const trial = Effect.fnUntraced(function* (on: Trial["on"], tree: PolicySpec, patch?: string) {
    yield* run.failIfStopped;
    const call = { id: `subagent-${id}-${on}`, name: "reproduce", input: `reproduce ${WHERE[on]}: ${title}` };
    const options = { patch, secrets: run.secrets, stop: Deferred.await(run.stopped) };
    trials.push({ on, ...(yield* asToolCall(run, call, runScript(tree, script, options))) });
  });
  const both = Effect.gen(function* () {
    const { reviewed, base } = trees;
    yield* trial("reviewed", reviewed);
    if (!hasFailed(trials[0])) return;
    if (patch !== null) yield* trial("patched", reviewed, patch);
    else if (base) yield* trial("base", { ...reviewed, ...(yield* base) });
  });
  return yield* Effect.match(both, {
    onSuccess: () => ({ trials }),
    onFailure: ({ message }) => ({
      trials,
      problem: `Its script was not run${trials.length > 0 ? " on the control" : ""}: ${message}`,
    }),
  });
});
