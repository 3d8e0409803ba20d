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

/** An optional key. Its description is its row in `docs/settings.md`. */
const setting = <S extends Schema.Top>(schema: S, description: string): Schema.optional<S> =>
  Schema.optional(schema).annotateKey({ description });

/** What a call, an agent's entry, a project's entry and the top may each say. The nearest wins, and lists add up. */
export const PerRun = Schema.Struct({
  timeout: setting(Duration, 'The overall deadline, or `"off"`. Default: `"2h"`'),
  idleTimeout: setting(Duration, 'The longest silence from the agent. Default: `"off"`'),
  maxCost: setting(
    Schema.NullOr(Schema.Finite.check(Schema.isGreaterThan(0))),
    "A limit in US dollars, or `null`. An agent that reports no cost is refused",
  ),
  login: setting(LoginChoice, '`"subscription"` or `"api-key"`. The default, `"auto"`, prefers a stored login'),
  passEnv: setting(Names, "More variables to let through, by name"),
  allowHosts: setting(Schema.Array(Schema.String), "Hosts that the agent's commands may reach"),
  web: setting(Schema.Boolean, "`true` turns on the agent's own web search"),
  denyRead: setting(Words, "More files and folders to hide"),
  allowRead: setting(Words, "Secret files of a project, or paths that `hideHome` hides, to open. Never a login"),
  hideHome: setting(Schema.Boolean, "`true` hides your home folder, except the repository and toolchains"),
  containment: setting(Containment, 'The one tier to use. Default: `"auto"`'),
  scratch: setting(Schema.Boolean, "`true` lets read-only runs write the tree, and throws the writes away"),
  focus: setting(Schema.String, "What to look at most"),
  setup: setting(Schema.String, 'The command that prepares a worktree, or `"off"`'),
  check: setting(Command, 'The command that tests an agent\'s change, or `"off"`'),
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

export const MaxTokens = setting(
  Schema.NullOr(Schema.Int.check(Schema.isGreaterThan(0))),
  "A limit on the tokens of a whole job, or `null`",
);

export const MAX_AGENTS = 16;

const AGREEMENT_FORM = "a number of reviewers, from 1";
export const Agreement = Schema.Int.annotate({ expected: AGREEMENT_FORM }).check(
  Schema.isGreaterThan(0, { expected: AGREEMENT_FORM }),
);

export const FailOn = Schema.Literals(["critical", "high", "medium", "low"]);

const StopReview = Schema.Union([
  Schema.Boolean,
  Schema.Struct({ agents: Schema.optional(Words), failOn: Schema.optional(FailOn) }),
]);

/** What a project's entry and the top may each say: the per-run settings, and those of a whole call. */
export const ProjectSettings = Schema.Struct({
  ...PerRun.fields,
  defaultAgents: setting(Words, "Who reviews when you name nobody. Default: Codex and Claude Code, if ready"),
  minAgreement: setting(Agreement, "Sets aside findings that fewer reviewers raised. Default: 1"),
  crossCheck: setting(Schema.Boolean, "`true` cross-checks every review"),
  maxTokens: MaxTokens,
  stopReview: setting(
    StopReview,
    '`true`, or `{ "agents", "failOn" }`, has Pi\'s work [reviewed when it stops](hooks.md). `false` turns an installed stop hook off too',
  ),
});
export type ProjectSettings = typeof ProjectSettings.Type;

export const DEFAULTS = { concurrency: 4, keepRuns: "30d" } as const;

export const Settings = Schema.Struct({
  $schema: Schema.optional(Schema.String),
  ...ProjectSettings.fields,
  concurrency: setting(
    Schema.Int.check(Schema.isGreaterThan(0)),
    `How many agents of a job run at once. Default: ${DEFAULTS.concurrency}`,
  ),
  allowWrite: setting(Schema.Boolean, "`true` offers `implement` and `fix` in Pi and MCP"),
  keepRuns: setting(Duration, `How long records are kept, or \`"off"\` for ever. Default: \`"${DEFAULTS.keepRuns}"\``),
  plugins: setting(Words, "Paths or package names of plugins"),
  agents: setting(Schema.Record(Schema.String, AgentSettings), "Entries for agents and presets, by name"),
  projects: setting(Schema.Record(Schema.String, ProjectSettings), "Entries for projects, by folder"),
});
export type Settings = typeof Settings.Type;
