import * as Schema from "effect/Schema";
import { Tier } from "./outcome.ts";

export const LoginChoice = Schema.Literals(["auto", "subscription", "api-key"]);
export type LoginChoice = typeof LoginChoice.Type;

export const Containment = Schema.Literals(["auto", ...Tier.literals]);
export type Containment = typeof Containment.Type;

/** Text that goes with a task, under a name. */
export const Document = Schema.Struct({ name: Schema.String, text: Schema.String });
export type Document = typeof Document.Type;

const Id = Schema.String.check(Schema.isPattern(/^[a-z0-9]{4,32}$/));
const Positive = Schema.Finite.check(Schema.isGreaterThan(0));
const Strings = Schema.Array(Schema.String);

/** One task for one agent. It names variables and never holds their values, so it is safe to store. */
export const RunRequest = Schema.Struct({
  agent: Schema.String,
  task: Schema.String,
  cwd: Schema.String,
  id: Schema.optional(Id),
  groupId: Schema.optional(Id),
  /** Default: the start of the task. */
  title: Schema.optional(Schema.String),
  model: Schema.optional(Schema.String),
  effort: Schema.optional(Schema.String),
  focus: Schema.optional(Schema.String),
  /** Paths of text files or images, from `cwd`, or text itself. */
  attach: Schema.optional(Schema.Array(Schema.Union([Schema.String, Document]))),
  addDirs: Schema.optional(Strings),
  /** In place of the conventions that the repository holds now. */
  conventions: Schema.optional(Schema.Array(Document)),
  maxCostUsd: Schema.optional(Positive),
  login: Schema.optional(LoginChoice),
  /** Default: two hours. `null` is no deadline. */
  timeoutMs: Schema.optional(Schema.NullOr(Positive)),
  idleTimeoutMs: Schema.optional(Schema.NullOr(Positive)),
  passEnv: Schema.optional(Strings),
  /** Hosts that the agent's commands may reach: `name`, `*.name` or `name:port`. */
  allowHosts: Schema.optional(Strings),
  /** Turns on the agent's own web search. */
  web: Schema.optional(Schema.Boolean),
  denyRead: Schema.optional(Strings),
  /** Opens a secret file of a project, and with `hideHome` any path under the home folder. Never a login. */
  allowRead: Schema.optional(Strings),
  /** Under the home folder, only the repository, the toolchains and `allowRead` can be seen. */
  hideHome: Schema.optional(Schema.Boolean),
  /** More folders whose secret files are hidden, such as the caller's project when `cwd` is elsewhere. */
  hideEnvFilesIn: Schema.optional(Strings),
  containment: Schema.optional(Containment),
  /** In a read-only run, the whole tree is writable and every write is thrown away. */
  scratch: Schema.optional(Schema.Boolean),
  /** The top of the user's tree, when `cwd` is in a snapshot of it. The agent finds the snapshot at that path. */
  snapshotOf: Schema.optional(Schema.String),
  resume: Schema.optional(Schema.Struct({ runId: Schema.String, sessionId: Schema.String })),
});
export type RunRequest = typeof RunRequest.Type;
