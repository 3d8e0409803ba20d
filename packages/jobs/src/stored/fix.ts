import { join } from "node:path";
import type { Failure, Outcome, Sandbox } from "@pi-cli-subagent/core";
import { FixResult } from "@pi-cli-subagent/review";
import { Finding } from "@pi-cli-subagent/review/internal";
import type { Entry, RecordError } from "@pi-cli-subagent/runs";
import { FORMAT, jobEntry, readJson, writeJson } from "@pi-cli-subagent/runs/internal";
import { Worktree } from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as Struct from "effect/Struct";
import { FixCall } from "../call/job.ts";
import { stateFolders } from "./folders.ts";
import type { StoredGroup } from "./group.ts";

const FILE = "fix.json";
const Texts = Schema.Array(Schema.String);

/** What a fix that carries on takes over from the call, unless it gives its own. */
export const KEPT = [
  ...(["base", "paths", "reviewers", "failOn", "check", "setup", "crossCheck", "minAgreement", "focus"] as const),
  ...(["maxCost", "maxTokens", "login", "containment", "passEnv", "allowHosts", "web", "denyRead", "addDirs"] as const),
  ...(["hideHome", "allowRead"] as const),
];

/** A fix as it stands: its result without the runs, and all that it takes to carry on. */
const FixState = Schema.Struct({
  result: FixResult.mapFields(Struct.omit(["runs"])),
  call: Schema.Struct({ ...Struct.pick(FixCall.fields, KEPT), cwd: Schema.String }),
  /** In place of the call's paths, when it started from a stored review. */
  pathspecs: Schema.optional(Texts),
  /** What each review of the worktree covers. It is known once there has been a first review. */
  change: Schema.optional(
    Schema.Struct({
      description: Schema.String,
      /** The user's commit that it starts from. Without it, the change is a write run's own. */
      since: Schema.optional(Schema.NullOr(Schema.String)),
      /** What that write run was asked. */
      tasks: Texts,
      /** Its files at first. A narrowed change is reviewed in these and the fixer's. */
      files: Texts,
      isNarrowed: Schema.Boolean,
    }),
  ),
  worktree: Schema.optional(Worktree),
  /** The findings whose scripts must pass. They are kept here, where no agent can write. */
  reproduced: Schema.Array(Finding),
});
export type FixState = typeof FixState.Type;

export const writeFix = (jobFolder: string, state: FixState): ReturnType<typeof writeJson> =>
  writeJson(join(jobFolder, FILE), { format: FORMAT, ...state });

/** The state of the fix that this run belongs to. */
export const readFix = (member: Entry): Effect.Effect<FixState, RecordError, Sandbox> =>
  Effect.flatMap(stateFolders, ({ jobs }) => readJson(jobEntry(jobs, member), FILE, FixState));

export const resultOf = ({ result }: FixState, runs: ReadonlyArray<Outcome>): FixResult => ({ ...result, runs });

const LOST: Failure = {
  kind: "lost",
  message: "Its process ended before it did. Its finished rounds and its worktree are kept.",
  hint: null,
};

/** The stored result. The job's state was read first, so a fix that has ended without a stop never stored one. */
export const fixOf = Effect.fnUntraced(function* ({
  state,
  entries,
  members,
}: Omit<StoredGroup, "job">): Effect.fn.Return<FixResult, RecordError, Sandbox> {
  const runs = members.map(({ outcome }) => outcome);
  const result = resultOf(yield* readFix(entries[0]), runs);
  // It stores its stop just before it lets go, and runs that were read before that may be behind.
  if (state === "going") return { ...result, stop: null, reason: null, failure: null };
  if (result.stop !== null) return result;
  // A fixer that was killed may have written what no round has seen.
  const hasChange = result.hasChange || members.some(({ step }) => step === "fix");
  return { ...result, hasChange, stop: "failed", reason: LOST.message, failure: LOST };
});
