import { characterCount, formatCount } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import type { Adapter, Capability, Image, Login } from "../adapter/adapter.ts";
import { Registry } from "../adapter/registry.ts";
import { InvalidRequest, type RunError } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import type { Mode } from "../model/outcome.ts";
import { type Document, RunRequest } from "../model/request.ts";
import { type Policy, Sandbox, type WriteGrant } from "../model/sandbox.ts";
import type { AnswerFormat } from "../run/judge.ts";
import { readAttachments } from "./attachments.ts";
import { buildPrompt, type CheckNotes } from "./prompt.ts";

/** A request that is known to be right, with everything read that it names. */
export interface CheckedRun extends CheckNotes {
  readonly request: RunRequest;
  readonly mode: Mode;
  /** An agent that cannot be loaded is a failed run, not a wrong call. */
  readonly adapter: Result.Result<Adapter, RunError>;
  /** The top of the repository that it is about, or its folder outside git. */
  readonly root: string;
  readonly documents: ReadonlyArray<Document>;
  readonly images: ReadonlyArray<Image>;
  readonly format: AnswerFormat | undefined;
  /** These two are kept only for a run that starts at once. Secrets come and go, so a later step looks again. */
  readonly placement?: Placement | undefined;
  readonly login?: Login | undefined;
}

/** What depends on where the agent works, and on when it starts. */
export interface Placement {
  readonly policy: Policy;
  /** Takes the policy as the agent will see it, which is known once the fence is. */
  readonly prompt: (seen: Policy) => string;
}

export type PlacedRun = CheckedRun & { readonly placement: Placement };

/** Finds everything that can make a call wrong, before any agent starts. A write run is checked in the user's tree. */
export const checkRun = Effect.fnUntraced(function* (
  input: RunRequest,
  format?: AnswerFormat,
  mode: Mode = "read-only",
): Effect.fn.Return<CheckedRun, InvalidRequest, Sandbox | Registry> {
  const request = yield* Schema.decodeUnknownEffect(RunRequest)(input, { onExcessProperty: "error" }).pipe(
    Effect.catch((error) => wrong(`The request is not valid: ${error.message}`, null)),
  );
  const sandbox = yield* Sandbox;
  const adapter = yield* (yield* Registry).get(request.agent).pipe(
    Effect.map(Result.succeed),
    Effect.catchTag("RunError", (error) => Effect.succeed(Result.fail(error))),
  );
  yield* validate(request);
  const policy = yield* sandbox.policy({ ...request, layered: true });
  const attachments = yield* readAttachments(policy, request.attach ?? []);
  const run = { request: { ...request, cwd: policy.cwd }, mode, adapter, root: policy.root, ...attachments, format };
  const prompt = yield* promptFor(run, policy);
  if (Result.isSuccess(adapter)) yield* checkSupport(adapter.success, run, prompt(policy));
  return mode === "write" ? run : { ...run, placement: { policy, prompt } };
});

/** Works out the policy and the prompt as things are now. `worktree` is the opt-in to writing. */
export const placeRun = Effect.fnUntraced(function* (
  run: CheckedRun,
  worktree?: WriteGrant & { readonly cwd: string },
): Effect.fn.Return<Placement, InvalidRequest, Sandbox> {
  const cwd = worktree?.cwd ?? run.request.cwd;
  // A worktree's changes are always kept.
  const scratch = run.request.scratch && !worktree;
  const policy = yield* (yield* Sandbox).policy({ ...run.request, cwd, worktree, scratch, layered: true });
  // They were read under the policy of the user's tree, which does not hide the worktree's copy of a denied path.
  if (worktree) yield* readAttachments(policy, run.request.attach ?? []);
  return { policy, prompt: yield* promptFor(run, policy) };
});

export const promptFor = Effect.fnUntraced(function* (
  { request, mode, documents, format, check, failedCheck }: CheckedRun,
  policy: Policy,
): Effect.fn.Return<Placement["prompt"], never, Sandbox> {
  // A follow-up's conversation has them already.
  const conventions = request.resume ? [] : (request.conventions ?? (yield* (yield* Sandbox).conventions(policy)));
  const { task, focus } = request;
  const parts = { task, focus, conventions, check, failedCheck, attachments: documents, schema: format?.schema };
  const rules = mode === "read-only" && request.scratch ? "scratch" : mode;
  return ({ cwd, addDirs }) => buildPrompt({ ...parts, rules, cwd, addDirs });
});

const wrong = (message: string, hint: string | null): Effect.Effect<never, InvalidRequest> =>
  Effect.fail(new InvalidRequest({ message, hint }));

const validate = Effect.fnUntraced(function* (request: RunRequest): Effect.fn.Return<void, InvalidRequest> {
  const { task } = request;
  if (!task.trim()) return yield* wrong("The task is empty.", "Say what the agent should do.");
  const length = characterCount(task);
  if (length > LIMITS.taskLength) {
    return yield* wrong(
      `The task has ${formatCount(length)} characters; the limit is ${formatCount(LIMITS.taskLength)}.`,
      "Put the material in a file that the agent can read, and name it in the task.",
    );
  }
  // These reach argv, where a leading dash would be a flag.
  const words = { model: request.model, effort: request.effort, session: request.resume?.sessionId };
  for (const [name, value] of Object.entries(words)) {
    if (value !== undefined && !/^[^-\s\p{Cc}]\P{Cc}{0,511}$/u.test(value)) {
      return yield* wrong(
        `${JSON.stringify(value.slice(0, 80))} is not a valid ${name}.`,
        "It cannot be empty, start with a dash or a space, or hold a control character.",
      );
    }
  }
});

const checkSupport = (
  adapter: Adapter,
  { request, mode, images }: CheckedRun,
  prompt: string,
): Effect.Effect<void, InvalidRequest> => {
  const needs: ReadonlyArray<readonly [Capability, boolean, string, string]> = [
    ["write", mode === "write", "cannot work in a worktree", "Use it read-only, or choose another agent."],
    ["resume", request.resume !== undefined, "cannot resume a conversation", "Start a new run with the whole task."],
    [
      "cost",
      request.maxCostUsd !== undefined,
      "reports no cost, so a cost limit cannot be enforced",
      "Leave out --max-cost and the maxCost setting for it; --timeout bounds a run too.",
    ],
    ["images", images.length > 0, "does not take images", "Attach text, or choose another agent."],
  ];
  for (const [capability, needed, problem, hint] of needs) {
    if (needed && !adapter.supports.includes(capability)) return wrong(`${request.agent} ${problem}.`, hint);
  }
  const limits = [
    [adapter.maxPromptLength, characterCount(prompt), "characters"],
    [adapter.maxPromptBytes, Buffer.byteLength(prompt), "bytes"],
  ] as const;
  for (const [limit, size, unit] of limits) {
    if (limit === undefined || size <= limit) continue;
    return wrong(
      `With its attachments the task has ${formatCount(size)} ${unit}; ${request.agent} takes ${formatCount(limit)}.`,
      "Name large files in the task, and the agent will read them.",
    );
  }
  return Effect.void;
};
