import { Outcome } from "@pi-cli-subagent/core";
import { ReviewReport } from "@pi-cli-subagent/review";
import type { ToolName } from "@pi-cli-subagent/runtime/tools";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import * as Struct from "effect/Struct";

/** Only `runs` is in every result: a wrong call of any tool gives one failed outcome and nothing else. */
const always = { runs: Schema.Array(Outcome), note: Schema.optionalKey(Schema.String) };
const report = Struct.map(Struct.omit(ReviewReport.fields, ["runs"]), Schema.optionalKey);
const AnyObject = Schema.Record(Schema.String, Schema.Unknown);

const FIELDS = {
  dispatch: always,
  dispatch_implement: always,
  dispatch_review: { ...always, ...report },
  dispatch_runs: {
    ...always,
    ...Struct.pick(report, ["status", "findings", "setAside", "gone"]),
    diff: Schema.optionalKey(Schema.Struct({ files: Schema.Array(AnyObject), patch: Schema.String })),
    offset: Schema.optionalKey(Schema.Int),
  },
};

/** Clients check each result against this, so it allows any new field and any new kind. */
export const outputSchemaOf = (tool: ToolName): { readonly type: "object" } => ({
  ...loosen(Schema.toJsonSchemaDocument(Schema.Struct(FIELDS[tool])).schema),
  type: "object",
});

type Node = Readonly<Record<string, unknown>>;

/** Keeps the names and the types, which every dialect of JSON Schema reads alike. Some clients put them in the prompt. */
const loosen = ({ type, anyOf, properties, required, items }: Node): Node => {
  if (Array.isArray(anyOf)) {
    const branches = anyOf.map(loosen);
    const types = [...new Set(branches.map((branch) => branch.type))];
    return types.includes(undefined)
      ? {}
      : Object.assign({}, ...branches, { type: types.length > 1 ? types : types[0] });
  }
  const fields = Object.entries(Object(properties) as Record<string, Node>);
  return {
    ...(type !== undefined && { type }),
    ...(fields.length > 0 && { properties: Object.fromEntries(fields.map(([name, field]) => [name, loosen(field)])) }),
    ...(required !== undefined && { required }),
    ...(Predicate.isObject(items) && { items: loosen(items) }),
  };
};
