import { Containment, LoginChoice } from "@pi-cli-subagent/core";
import * as Schema from "effect/Schema";
import { DURATION_FORM, isLimit } from "./duration.ts";

const Duration = Schema.String.annotate({ expected: DURATION_FORM }).check(
  Schema.makeFilter(isLimit, { expected: DURATION_FORM }),
);
const Word = Schema.NonEmptyString;
const Words = Schema.Array(Word);
const Texts = Schema.Record(Schema.String, Schema.String);
const NAME_FORM = "a variable's name, without a value";
const Name = Schema.String.check(Schema.isPattern(/^[^=\s\0]+$/, { expected: NAME_FORM }));
const Names = Schema.Array(Name);
const COMMAND_FORM = 'a command line, or "off"';
export const Command = Schema.String.annotate({ expected: COMMAND_FORM }).check(
  Schema.isPattern(/^(?=\s*\S)[^\0]*$/, { expected: COMMAND_FORM }),
);

/** What a call, an agent's entry, a project's entry and the top may each say. The nearest wins, and lists add up. */
export const PerRun = Schema.Struct({
  timeout: Schema.optional(Duration),
  idleTimeout: Schema.optional(Duration),
  /** US dollars; `null` is no limit. */
  maxCost: Schema.optional(Schema.NullOr(Schema.Finite.check(Schema.isGreaterThan(0)))),
  login: Schema.optional(LoginChoice),
  passEnv: Schema.optional(Names),
  /** Hosts that the agent's commands may reach: `name`, `*.name` or `name:port`. */
  allowHosts: Schema.optional(Schema.Array(Schema.String)),
  /** Turns on the agent's own web search. */
  web: Schema.optional(Schema.Boolean),
  denyRead: Schema.optional(Words),
  /** Opens a secret file of a project, and with `hideHome` any path under the home folder. Never a login. */
  allowRead: Schema.optional(Words),
  /** Under the home folder, only the repository, the toolchains and `allowRead` can be seen. */
  hideHome: Schema.optional(Schema.Boolean),
  containment: Schema.optional(Containment),
  /** For read-only runs: the whole tree is writable, and every write is thrown away. */
  scratch: Schema.optional(Schema.Boolean),
  /** What to look at most. It follows the task. */
  focus: Schema.optional(Schema.String),
  /** This and `check` may be "off", which cancels one that is set farther away. */
  setup: Schema.optional(Schema.String),
  check: Schema.optional(Command),
});
export type PerRun = typeof PerRun.Type;

const ApiKey = Schema.Struct({
  variable: Name,
  baseUrl: Word,
  baseUrlVariable: Name,
  paths: Schema.Array(Schema.String.check(Schema.isPattern(/^\//, { expected: "a path that starts with a slash" }))),
  headers: Schema.optional(Words),
});

export const AgentSettings = Schema.Struct({
  ...PerRun.fields,
  adapter: Schema.optional(Word),
  model: Schema.optional(Word),
  effort: Schema.optional(Word),
  command: Schema.optional(Schema.Union([Word, Schema.NonEmptyArray(Schema.String)])),
  env: Schema.optional(Texts),
  loginEnv: Schema.optional(Names),
  stateDirs: Schema.optional(Words),
  /** What its CLI must reach. With these, an agent with no sandbox of its own reaches nothing else. */
  hosts: Schema.optional(Words),
  apiKeys: Schema.optional(Schema.Array(ApiKey)),
  masks: Schema.optional(Words),
  loginFiles: Schema.optional(Schema.Array(Schema.Struct({ from: Word, to: Word }))),
  scripted: Schema.optional(Schema.Struct({ env: Texts, files: Schema.optional(Texts), model: Schema.optional(Word) })),
});
export type AgentSettings = typeof AgentSettings.Type;

/** The tokens of all the runs of one call; `null` is no limit. */
export const MaxTokens = Schema.optional(Schema.NullOr(Schema.Int.check(Schema.isGreaterThan(0))));

export const MAX_AGENTS = 16;

const AGREEMENT_FORM = "a number of reviewers, from 1";
export const Agreement = Schema.Int.annotate({ expected: AGREEMENT_FORM }).check(
  Schema.isGreaterThan(0, { expected: AGREEMENT_FORM }),
);

/** What a project's entry and the top may each say: the per-run settings, and those of a whole call. */
export const ProjectSettings = Schema.Struct({
  ...PerRun.fields,
  defaultAgents: Schema.optional(Words),
  minAgreement: Schema.optional(Agreement),
  crossCheck: Schema.optional(Schema.Boolean),
  maxTokens: MaxTokens,
});
export type ProjectSettings = typeof ProjectSettings.Type;

export const Settings = Schema.Struct({
  $schema: Schema.optional(Schema.String),
  ...ProjectSettings.fields,
  concurrency: Schema.optional(Schema.Int.check(Schema.isGreaterThan(0))),
  allowWrite: Schema.optional(Schema.Boolean),
  /** How long records are kept. */
  keepRuns: Schema.optional(Duration),
  plugins: Schema.optional(Words),
  agents: Schema.optional(Schema.Record(Schema.String, AgentSettings)),
  /** By folder. An entry applies there, below it and in its linked worktrees. */
  projects: Schema.optional(Schema.Record(Schema.String, ProjectSettings)),
});
export type Settings = typeof Settings.Type;

export const DEFAULTS = { concurrency: 4, keepRuns: "30d" } as const;
