import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import type { Adapter, Capability, Image } from "../adapter.ts";
import { InvalidRequest, type RunError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { isWithin } from "../paths.ts";
import { Registry } from "../registry.ts";
import { RunRequest } from "../request.ts";
import { type Policy, Sandbox, type WriteGrant } from "../sandbox.ts";
import { characterCount } from "../text.ts";
import { readAttachments } from "./attachments.ts";
import type { AnswerFormat } from "./judge.ts";
import { buildPrompt } from "./prompt.ts";

/** A request that is known to be right, with everything read that it names. */
export interface PreparedRun {
  readonly request: RunRequest;
  /** An agent that cannot be loaded is a failed run, not a wrong call. */
  readonly adapter: Result.Result<Adapter, RunError>;
  readonly policy: Policy;
  readonly prompt: string;
  readonly images: ReadonlyArray<Image>;
  readonly format: AnswerFormat | undefined;
}

export interface PrepareOptions {
  readonly format?: AnswerFormat | undefined;
  /** The opt-in to write mode. */
  readonly worktree?: WriteGrant | undefined;
}

/** Everything that can make a call wrong is found here, before any agent starts. */
export const prepareRun = Effect.fnUntraced(function* (
  input: RunRequest,
  { format, worktree }: PrepareOptions = {},
): Effect.fn.Return<PreparedRun, InvalidRequest, Sandbox | Registry> {
  const request = yield* Schema.decodeUnknownEffect(RunRequest)(input, { onExcessProperty: "error" }).pipe(
    Effect.catch((error) => wrong(`The request is not valid: ${error.message}`, null)),
  );
  const sandbox = yield* Sandbox;
  const adapter = yield* (yield* Registry).get(request.agent).pipe(
    Effect.map(Result.succeed),
    Effect.catchTag("RunError", (error) => Effect.succeed(Result.fail(error))),
  );
  yield* validate(request);
  const policy = yield* sandbox.policy({ ...request, worktree });
  const { documents, images } = yield* readAttachments(policy, request.attach ?? []);
  const prompt = buildPrompt({
    ...policy,
    task: request.task,
    focus: request.focus,
    // A follow-up's conversation has them already.
    conventions: request.resume ? [] : (request.conventions ?? (yield* sandbox.conventions(policy))),
    attachments: documents,
    schema: format?.schema,
  });
  const run = { request: { ...request, cwd: policy.cwd }, adapter, policy, prompt, images, format };
  if (Result.isSuccess(adapter)) yield* checkSupport(adapter.success, run);
  return run;
});

const wrong = (message: string, hint: string | null): Effect.Effect<never, InvalidRequest> =>
  Effect.fail(new InvalidRequest({ message, hint }));

const count = (value: number): string => value.toLocaleString("en-US");

const validate = Effect.fnUntraced(function* (request: RunRequest): Effect.fn.Return<void, InvalidRequest> {
  const { task } = request;
  if (!task.trim()) return yield* wrong("The task is empty.", "Say what the agent should do.");
  const length = characterCount(task);
  if (length > LIMITS.taskLength) {
    return yield* wrong(
      `The task has ${count(length)} characters; the limit is ${count(LIMITS.taskLength)}.`,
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

const checkSupport = (adapter: Adapter, run: PreparedRun): Effect.Effect<void, InvalidRequest> => {
  const { request, policy, images, prompt } = run;
  const needs: ReadonlyArray<readonly [Capability, boolean, string, string]> = [
    ["write", policy.mode === "write", "cannot work in a worktree", "Use it read-only, or choose another agent."],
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
      `With its attachments the task has ${count(size)} ${unit}; ${request.agent} takes ${count(limit)}.`,
      "Name large files in the task, and the agent will read them.",
    );
  }
  return Effect.void;
};

/**
 * The same run with the secrets that exist now, for a step that starts long after the request was checked.
 * What setup or an agent made inside a worktree is not the user's secret, so only the user's side is searched again.
 */
export const refreshPolicy = Effect.fnUntraced(function* (
  run: PreparedRun,
  worktree?: WriteGrant,
): Effect.fn.Return<PreparedRun, InvalidRequest, Sandbox> {
  const fresh = yield* (yield* Sandbox).policy({ ...run.request, cwd: worktree?.origin ?? run.request.cwd });
  if (!worktree) return { ...run, policy: fresh };
  const inWorktree = run.policy.hidden.filter(({ path }) => isWithin(run.policy.root, path));
  return { ...run, policy: { ...run.policy, hidden: [...fresh.hidden, ...inWorktree] } };
});
