import { resolve } from "node:path";
import { InvalidRequest } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import { decodeInput } from "../decode.ts";
import type { Job } from "../jobs/job.ts";
import { type ToolName, type ToolParameter, toolDefinitions } from "./definitions.ts";

/** Every parameter of every tool. Each tool takes only those in its definition, and none of them loosens a guard. */
interface Arguments {
  readonly task?: string;
  readonly agent?: string;
  readonly resume?: string;
  readonly model?: string;
  readonly effort?: string;
  readonly focus?: string;
  readonly cwd?: string;
  readonly attach?: ReadonlyArray<string>;
  readonly schema?: Schema.JsonObject;
  readonly background?: boolean;
  readonly check?: string;
  readonly base?: string;
  readonly staged?: boolean;
  readonly commit?: string;
  readonly action?: "list" | "show" | "wait" | "cancel" | "diff";
  readonly id?: string;
}

export type ToolInput =
  | { readonly action: "dispatch"; readonly job: Job; readonly background: boolean }
  | { readonly action: "list" }
  | { readonly action: "show" | "wait" | "cancel" | "diff"; readonly id: string };

const TYPES = {
  string: Schema.String,
  boolean: Schema.Boolean,
  array: Schema.Array(Schema.String),
  object: Schema.Record(Schema.String, Schema.Json),
};

const schemaOf = (name: ToolName): Schema.Codec<Arguments, unknown> => {
  const { properties = {}, required = [] } =
    toolDefinitions({ agents: [], allowWrite: true }).find((tool) => tool.name === name)?.inputSchema ?? {};
  const field = ([key, parameter]: [string, ToolParameter]): [string, Schema.Codec<unknown, unknown>] => {
    const type = parameter.enum ? Schema.Literals(parameter.enum) : TYPES[parameter.type];
    return [key, required.includes(key) ? type : Schema.optionalKey(type)];
  };
  return Schema.Struct(Object.fromEntries(Object.entries(properties).map(field)));
};

const wrong = (message: string, hint: string): InvalidRequest => new InvalidRequest({ message, hint });

export const readToolInput = Effect.fnUntraced(function* (
  name: ToolName,
  raw: unknown,
  folder: string,
): Effect.fn.Return<ToolInput, InvalidRequest> {
  // Some models fill every parameter, with null or "" for those they do not mean.
  const meant = Predicate.isObject(raw)
    ? Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== null && value !== ""))
    : (raw ?? {});
  const {
    action,
    id,
    background = false,
    resume,
    agent,
    task = "",
    cwd: given,
    ...rest
  } = yield* decodeInput(schemaOf(name), meant, `The call of ${name}`);
  if (action === "list") return { action };
  if (action)
    return id === undefined
      ? yield* wrong(`The action "${action}" needs an id.`, 'The action "list" shows the runs.')
      : { action, id };

  const cwd = given && /^~($|[/\\])/.test(given) ? given : resolve(folder, given ?? ".");
  const dispatch = (job: Job): ToolInput => ({ action: "dispatch", job, background });
  if (name === "dispatch_review") return dispatch({ kind: "review", agent, cwd, ...rest });
  const canWrite = name === "dispatch_implement";
  if (agent !== undefined && resume !== undefined)
    return yield* wrong("Give agent or resume, not both.", "A resumed run keeps its agent.");
  if (resume !== undefined)
    return dispatch({ kind: "resume", run: resume, mode: canWrite ? "write" : "read-only", task, cwd, ...rest });
  if (agent === undefined) return yield* wrong("Give agent, or resume.", "The tool's description lists the agents.");
  return dispatch({ kind: canWrite ? "implement" : "run", agent, task, cwd, ...rest });
});
