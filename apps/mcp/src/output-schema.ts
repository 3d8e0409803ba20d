import { Outcome } from "@pi-cli-subagent/core";
import { FixResult, ReviewReport } from "@pi-cli-subagent/review";
import type { ToolName } from "@pi-cli-subagent/runtime/tools";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import * as Struct from "effect/Struct";

/** Only `runs` is in every result: a wrong call of any tool gives one failed outcome and nothing else. */
const always = { runs: Schema.Array(Outcome), note: Schema.optionalKey(Schema.String) };
const AnyObject = Schema.Record(Schema.String, Schema.Unknown);
const { findings, subject } = ReviewReport.fields;
/** To keep the schema small, a finding's fields are spelled out once, and some deeper parts not at all. */
const shortened = {
  findings: Schema.Array(
    Schema.Struct({ ...findings.value.fields, reproduction: Schema.optionalKey(Schema.NullOr(AnyObject)) }),
  ),
  setAside: Schema.Array(AnyObject),
  gone: Schema.Array(AnyObject),
  subject: Schema.Struct(Struct.omit(subject.fields, ["hunks"])),
};
const report = Struct.map({ ...Struct.omit(ReviewReport.fields, ["runs"]), ...shortened }, Schema.optionalKey);

const fix = Struct.map(Struct.pick(FixResult.fields, ["groupId", "stop", "reason", "findings"]), Schema.optionalKey);

const FIELDS = {
  dispatch: always,
  dispatch_implement: always,
  dispatch_review: { ...always, ...report },
  dispatch_fix: { ...always, ...fix, rounds: Schema.optionalKey(Schema.Array(AnyObject)) },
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
