import { Sandbox } from "@pi-cli-subagent/core";
import { findLogin, redactor, scrub, secretsOf } from "@pi-cli-subagent/core/internal";
import type { RecordError } from "@pi-cli-subagent/runs";
import { createRecord, FORMAT, type Member, type StoredRequest } from "@pi-cli-subagent/runs/internal";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import { type Services, User } from "../layer.ts";
import type { PlannedRun } from "./planned.ts";

/** A plugin's login may hang, and no deadline runs yet. */
const LOGIN_MS = 5000;

/** Gives each run its record, in which no login of any of the call's agents will appear. */
export const enrol = Effect.fnUntraced(function* (
  runs: ReadonlyArray<PlannedRun>,
  isBackground: boolean,
): Effect.fn.Return<ReadonlyArray<Member<Services>>, RecordError, Services | Scope.Scope> {
  const store = (yield* User).runs;
  const logins = yield* Effect.forEach(runs, loginOf, { concurrency: "unbounded" });
  const secrets = [...new Set(logins.flat())];
  const redact = redactor(secrets);
  const createdAt = new Date(yield* Clock.currentTimeMillis).toISOString();

  return yield* Effect.forEach(
    runs,
    Effect.fnUntraced(function* ({ prepared, notes, repository, parent, execute }, position) {
      const { id = "", groupId = "", cwd, ...request } = prepared.request;
      const { setup, check, ...exact } = notes;
      const stored: StoredRequest = {
        format: FORMAT,
        createdAt,
        mode: notes.worktree ? "write" : "read-only",
        position,
        repository,
        request: { ...redact(request), id, groupId, cwd },
        notes: { ...exact, ...redact({ setup, check }) },
      };
      const recorder = yield* Effect.result(createRecord(store, stored, { parent, reserve: isBackground }));
      // Without its record, nobody could collect the answer, apply the change or find the conversation.
      if (isBackground || notes.worktree || parent) yield* Effect.fromResult(recorder);

      const hasOthers = secrets.some((secret) => !logins[position]?.includes(secret));
      return { stored, recorder, execute: hasOthers ? without(secrets, execute) : execute };
    }),
  );
});

/** A run redacts its own login, but its task may hold that of another agent in the call. */
const without =
  (secrets: ReadonlyArray<string>, execute: PlannedRun["execute"]): PlannedRun["execute"] =>
  ({ onEvent, ...options }) => {
    const redact = redactor(secrets);
    return execute({ ...options, onEvent: onEvent && ((event) => onEvent(redact(event))) }).pipe(
      Effect.tap(() => (options.sessionDir ? scrub(options.sessionDir, secrets) : Effect.void)),
      Effect.map(redact),
    );
  };

/** The values of a run's login, also when its CLI is missing or the login is refused. */
const loginOf = Effect.fnUntraced(function* ({
  prepared: { adapter, request },
}: PlannedRun): Effect.fn.Return<ReadonlyArray<string>, never, Sandbox> {
  if (Result.isFailure(adapter)) return [];
  const sandbox = yield* Sandbox;
  const { loginEnv = [], env } = adapter.success;
  return yield* findLogin(sandbox.host, adapter.success, request.login ?? "auto").pipe(
    Effect.map((login) => secretsOf(login)),
    Effect.timeout(Math.min(LOGIN_MS, request.timeoutMs ?? LOGIN_MS)),
    Effect.catchCause(() =>
      Effect.succeed(loginEnv.flatMap((name) => env?.[name] || sandbox.host.variable(name) || [])),
    ),
  );
});
