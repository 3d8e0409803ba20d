import { Document, InvalidRequest } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { decodeInput } from "./decode.ts";
import { Agreement, Command, FailOn, MaxTokens, PerRun } from "./settings.ts";

const Text = Schema.optional(Schema.String);
const { setup: _setup, check: _check, ...guards } = PerRun.fields;

const common = {
  ...guards,
  maxTokens: MaxTokens,
  /** Default: the current folder. The call's relative paths start here. */
  cwd: Text,
  /** The caller's own folder, where `cwd` may be another. Its untracked `.env` files are hidden too. */
  project: Text,
  model: Text,
  effort: Text,
  attach: Schema.optional(Schema.Array(Schema.Union([Schema.String, Document]))),
  addDirs: Schema.optional(Schema.Array(Schema.String)),
};
const task = { ...common, task: Schema.String, schema: Schema.optional(Schema.Json) };

const MAX_ROUNDS = 20;
const ROUNDS_FORM = `a number of fixes, from 1 to ${MAX_ROUNDS}`;

/** `agent`, `model` and `effort` are the fixer's. The limits on tokens, cost and time are for the whole call. */
export const FixCall = Schema.Struct({
  kind: Schema.Literal("fix"),
  agent: Schema.String,
  ...common,
  scratch: Schema.optional(Schema.Literal(false)),
  /** A review to start from, or a fix to carry on. */
  from: Text,
  /** A comma list. Default: the ready agents other than the fixer. */
  reviewers: Text,
  /** At most this many fixes. Default: 3. */
  rounds: Schema.optional(
    Schema.Int.annotate({ expected: ROUNDS_FORM }).check(
      Schema.isBetween({ minimum: 1, maximum: MAX_ROUNDS }, { expected: ROUNDS_FORM }),
    ),
  ),
  /** What is this severe or worse must be fixed. Default: `medium`. */
  failOn: Schema.optional(FailOn),
  setup: Schema.optional(Command),
  check: Schema.optional(Command),
  base: Text,
  paths: Schema.optional(Schema.Array(Schema.String)),
  minAgreement: Schema.optional(Agreement),
  crossCheck: Schema.optional(Schema.Boolean),
});

/** `agent` is a comma list of `name` or `name:model`. */
const JOBS = {
  run: Schema.Struct({ kind: Schema.Literal("run"), agent: Schema.String, ...task }),
  implement: Schema.Struct({
    kind: Schema.Literal("implement"),
    agent: Schema.String,
    ...task,
    scratch: Schema.optional(Schema.Literal(false)),
    setup: Schema.optional(Command),
    check: Schema.optional(Command),
    retries: Schema.optional(Schema.Int),
  }),
  resume: Schema.Struct({
    kind: Schema.Literal("resume"),
    run: Schema.String,
    ...task,
    check: Schema.optional(Command),
    retries: Schema.optional(Schema.Int),
    /** Refuses a run of the other mode. */
    mode: Schema.optional(Schema.Literals(["read-only", "write"])),
  }),
  review: Schema.Struct({
    kind: Schema.Literal("review"),
    agent: Text,
    ...common,
    base: Text,
    staged: Schema.optional(Schema.Boolean),
    /** Sets aside what fewer reviewers raised, unless it is reproduced or confirmed. */
    minAgreement: Schema.optional(Agreement),
    /** Has another agent examine each finding, and runs its reproduction. */
    crossCheck: Schema.optional(Schema.Boolean),
    head: Text,
    commit: Text,
    /** A write run, whose change is reviewed. */
    run: Text,
    /** Plans or designs to judge against the repository. */
    doc: Schema.optional(Schema.Array(Schema.String)),
    paths: Schema.optional(Schema.Array(Schema.String)),
  }),
  fix: FixCall,
};

export type JobOf<Kind extends keyof typeof JOBS> = (typeof JOBS)[Kind]["Type"];
/** One call: what the CLI's `run`, `implement`, `resume`, `review` and `fix` each ask for. */
export type Job = JobOf<keyof typeof JOBS>;

export const decodeJob = (job: Job): Effect.Effect<Job, InvalidRequest> =>
  Object.hasOwn(JOBS, job.kind)
    ? decodeInput<Job>(JOBS[job.kind], job, "The call")
    : Effect.fail(
        new InvalidRequest({
          message: "The call has no known kind.",
          hint: `It can be: ${Object.keys(JOBS).join(", ")}.`,
        }),
      );
