import { resolve } from "node:path";
import type { InvalidRequest } from "@pi-cli-subagent/core";
import { decodeInput, invalidCall, type Job } from "@pi-cli-subagent/jobs";
import { isDeeperThan } from "@pi-cli-subagent/runs/internal";
import { parseJson } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import { findTool, type ToolName, type ToolParameter } from "./definitions.ts";

/** The parameters that are read here. The rest come from the table of flags, and pass into the job as they are. */
interface Arguments {
  readonly task?: string;
  readonly agent?: string;
  readonly resume?: string;
  readonly cwd?: string;
  readonly background?: boolean;
  readonly action?: "list" | "show" | "wait" | "cancel" | "diff" | "usage";
  readonly since?: string;
  readonly id?: string;
  readonly offset?: number;
}

export type ToolInput =
  | { readonly action: "dispatch"; readonly job: Job; readonly background: boolean }
  | { readonly action: "list" }
  | { readonly action: "usage"; readonly since: string | undefined }
  | { readonly action: "show" | "wait" | "cancel" | "diff"; readonly id: string; readonly offset: number };

const TYPES = {
  string: Schema.String,
  boolean: Schema.Boolean,
  integer: Schema.Int.check(Schema.isGreaterThanOrEqualTo(0)),
  array: Schema.Array(Schema.String),
  object: Schema.Record(Schema.String, Schema.Json),
};

const schemaOf = (name: ToolName): Schema.Codec<Arguments, unknown> => {
  const { properties = {}, required = [] } = findTool(name)?.inputSchema ?? {};
  const field = ([key, parameter]: [string, ToolParameter]): [string, Schema.Codec<unknown, unknown>] => {
    const type = parameter.enum ? Schema.Literals(parameter.enum) : TYPES[parameter.type];
    return [key, required.includes(key) ? type : Schema.optionalKey(type)];
  };
  return Schema.Struct(Object.fromEntries(Object.entries(properties).map(field)));
};

/** Some models fill every parameter, with a blank for those they do not mean, and some write a schema as text. */
const normalizeArgument = ([key, given]: [string, unknown]): Array<[string, unknown]> => {
  const parsed = key === "schema" && typeof given === "string" ? parseJson(given) : undefined;
  const value = parsed === undefined ? given : parsed;
  const isBlank = Predicate.isObjectOrArray(value) ? Object.keys(value).length === 0 : (value ?? "") === "";
  return isBlank ? [] : [[key, value]];
};

/** Far past what a schema may have, and far short of what would overflow the stack while it is decoded. */
const LEVELS = 200;

export const readToolInput = Effect.fnUntraced(function* (
  name: ToolName,
  raw: unknown,
  folder: string,
): Effect.fn.Return<ToolInput, InvalidRequest> {
  const args = Predicate.isObject(raw)
    ? Object.fromEntries(Object.entries(raw).flatMap(normalizeArgument))
    : (raw ?? {});
  if (isDeeperThan(args, LEVELS))
    return yield* invalidCall(`The call of ${name} is nested too deeply.`, "Give a simpler schema.");
  const {
    action,
    id,
    since,
    offset = 0,
    background = false,
    resume,
    agent,
    task = "",
    cwd: given,
    ...rest
  } = yield* decodeInput(schemaOf(name), args, `The call of ${name}`);
  if (action === "list") return { action };
  if (action === "usage") return { action, since };
  if (action)
    return id === undefined
      ? yield* invalidCall(`The action "${action}" needs an id.`, 'The action "list" shows the runs.')
      : { action, id, offset };

  const cwd = given && /^~($|[/\\])/.test(given) ? given : resolve(folder, given ?? ".");
  const dispatch = (job: Job): ToolInput => ({ action: "dispatch", job: { ...job, project: folder }, background });
  if (name === "dispatch_review") return dispatch({ kind: "review", agent, cwd, ...rest });
  if (name === "dispatch_fix") return dispatch({ kind: "fix", agent: agent ?? "", cwd, ...rest });
  const canWrite = name === "dispatch_implement";
  if (agent !== undefined && resume !== undefined)
    return yield* invalidCall("Give agent or resume, not both.", "A resumed run keeps its agent.");
  if (resume !== undefined)
    return dispatch({ kind: "resume", run: resume, mode: canWrite ? "write" : "read-only", task, cwd, ...rest });
  if (agent === undefined)
    return yield* invalidCall("Give agent, or resume.", "The tool's description lists the agents.");
  return dispatch({ kind: canWrite ? "implement" : "run", agent, task, cwd, ...rest });
});
