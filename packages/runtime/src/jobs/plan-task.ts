import { join } from "node:path";
import type { AnswerFormat, InvalidRequest } from "@pi-cli-subagent/core";
import { prepareRun } from "@pi-cli-subagent/core/internal";
import { answerFormat } from "@pi-cli-subagent/runs";
import * as Effect from "effect/Effect";
import type { Json } from "effect/Schema";
import type * as Scope from "effect/Scope";
import { type Services, User } from "../layer.ts";
import type { JobOf } from "./job.ts";
import { inheritedFrom } from "./notes.ts";
import { type CallError, type Plan, planReadOnly, planWrite } from "./planned.ts";
import { anchorCall, parseAgents, requestFor, settle } from "./requests.ts";

export const formatOf = (schema: Json | undefined): Effect.Effect<AnswerFormat | undefined, InvalidRequest> =>
  schema === undefined ? Effect.undefined : answerFormat(schema);

export const planRun = Effect.fnUntraced(function* (
  job: JobOf<"run">,
  groupId: string,
): Effect.fn.Return<Plan, CallError, Services> {
  const user = yield* User;
  const call = anchorCall(job, user.home);
  const format = yield* formatOf(job.schema);
  const runs = yield* Effect.forEach(yield* parseAgents(job.agent, job.model), (choice) =>
    planReadOnly({ ...requestFor(user, choice, call), groupId, task: job.task }, format, { call: inheritedFrom(call) }),
  );
  return { runs };
});

/** If the scope closes in a failure, the worktrees go with it. */
export const planImplement = Effect.fnUntraced(function* (
  job: JobOf<"implement">,
  groupId: string,
): Effect.fn.Return<Plan, CallError, Services | Scope.Scope> {
  const user = yield* User;
  const call = anchorCall(job, user.home);
  const format = yield* formatOf(job.schema);
  const choices = yield* parseAgents(job.agent, job.model);
  const requests = choices.map((choice) => ({ ...requestFor(user, choice, call), groupId, task: job.task }));
  // A wrong call is found before a large tree is copied.
  for (const request of requests) yield* prepareRun(request);
  const { createWorktree, discardWorktree } = yield* Effect.promise(() => import("@pi-cli-subagent/worktree"));
  const runs = yield* Effect.forEach(
    requests,
    Effect.fnUntraced(function* (request) {
      const worktree = yield* Effect.acquireRelease(
        createWorktree({ cwd: call.cwd, folder: join(user.worktrees, request.id), denyRead: request.denyRead }),
        (made, exit) => (exit._tag === "Failure" ? Effect.ignore(discardWorktree(made)) : Effect.void),
        { interruptible: true },
      );
      const { setup } = settle(user, request.agent, call);
      return yield* planWrite(request, format, { call: inheritedFrom(call), worktree, setup, check: job.check });
    }),
  );
  return { runs };
});
