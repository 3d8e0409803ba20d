import * as Schema from "effect/Schema";

export const FailureKind = Schema.Literals([
  "invalid-request",
  "agent-not-found",
  "incompatible-version",
  "guard-unavailable",
  "spawn-failed",
  "auth",
  "rate-limited",
  "agent-error",
  "crashed",
  "malformed-stream",
  "missing-result",
  "invalid-output",
  "output-limit",
  "over-budget",
  "timeout",
  "cancelled",
  "lost",
]);
export type FailureKind = typeof FailureKind.Type;

/** `message` keeps the cause, in the vendor's words where there are any; `hint` is the fix. */
export const Failure = Schema.Struct({ kind: FailureKind, message: Schema.String, hint: Schema.NullOr(Schema.String) });
export type Failure = typeof Failure.Type;

export const Warning = Schema.Struct({ kind: Schema.String, message: Schema.String });
export type Warning = typeof Warning.Type;

const Count = Schema.NullOr(Schema.Finite);
const Text = Schema.NullOr(Schema.String);

/** For this run alone. `inputTokens` leaves out cached tokens. What the agent never reported is `null`. */
export const Usage = Schema.Struct({
  inputTokens: Count,
  cacheReadTokens: Count,
  cacheWriteTokens: Count,
  outputTokens: Count,
  costUsd: Count,
});
export type Usage = typeof Usage.Type;

/** Strongest first. */
export const Tier = Schema.Literals(["pid-namespace", "subreaper", "job-object", "process-group"]);
export type Tier = typeof Tier.Type;

export const GuardLayer = Schema.Literals(["agent-sandbox", "tool-policy", "fence"]);
export type GuardLayer = typeof GuardLayer.Type;

const Layers = Schema.Array(GuardLayer);
export const Guards = Schema.Struct({ writes: Layers, secretFiles: Layers, network: Layers });
export type Guards = typeof Guards.Type;

/** What `--allow-host` and `--web` really opened. */
export const Allowed = Schema.Struct({ hosts: Schema.Array(Schema.String), web: Schema.Boolean });
export type Allowed = typeof Allowed.Type;

export const Mode = Schema.Literals(["read-only", "write"]);
export type Mode = typeof Mode.Type;

export const Workspace = Schema.Struct({
  path: Schema.String,
  /** The commit that holds what the agent started from. */
  base: Schema.String,
  files: Schema.Array(
    Schema.Struct({
      path: Schema.String,
      change: Schema.Literals(["added", "modified", "deleted", "renamed"]),
      from: Schema.optionalKey(Schema.String),
    }),
  ),
  /** Set when the worktree could not be read after the agent wrote, so that `files` proves nothing. */
  captureFailed: Schema.optionalKey(Schema.Literal(true)),
  /** What the agent wrote that is no part of the change, if anything. A folder's path ends with a slash. */
  leftOut: Schema.optionalKey(
    Schema.Array(
      Schema.Struct({
        path: Schema.String,
        /** `setup`: setup created the file. `name`: git refuses its name. */
        reason: Schema.Literals(["ignored", "setup", "name", "build-output"]),
      }),
    ),
  ),
  /** `exitCode` is `null` when the check was stopped before it ended. */
  check: Schema.NullOr(Schema.Struct({ command: Schema.String, exitCode: Count, output: Schema.String })),
});
export type Workspace = typeof Workspace.Type;

const Choice = Schema.Struct({ requested: Text, reported: Text });

export const Outcome = Schema.Struct({
  version: Schema.Literal(1),
  id: Schema.String,
  groupId: Schema.String,
  resumedFrom: Text,
  agent: Schema.String,
  agentVersion: Text,
  /** The agent's own name for the conversation. */
  sessionId: Text,
  cwd: Schema.String,
  title: Schema.String,
  mode: Mode,
  status: Schema.Literals(["queued", "running", "succeeded", "failed", "cancelled"]),
  text: Schema.String,
  data: Schema.Json,
  failure: Schema.NullOr(Failure),
  warnings: Schema.Array(Warning),
  model: Choice,
  effort: Choice,
  usage: Usage,
  containment: Schema.NullOr(Tier),
  guards: Guards,
  /** Absent where nothing was opened. */
  allowed: Schema.optionalKey(Allowed),
  workspace: Schema.NullOr(Workspace),
  startedAt: Schema.String,
  durationMs: Schema.Finite,
});
export type Outcome = typeof Outcome.Type;

export const hasEnded = ({ status }: Outcome): boolean => status !== "queued" && status !== "running";
