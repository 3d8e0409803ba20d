import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import { describedText, toJsonSchema } from "../findings/answer.ts";

const optionalText = (description: string): Schema.NullOr<Schema.String> =>
  Schema.NullOr(Schema.String).annotate({ description });

const Opinion = Schema.Struct({
  id: describedText("The finding's id."),
  verdict: Schema.Literals(["confirmed", "uncertain", "rejected"]),
  reason: describedText("The evidence, in a sentence or two."),
  duplicateOf: optionalText("The id of a nearby finding that is the same defect."),
  script: optionalText("POSIX shell, run from the top of the tree. It exits non-zero while the defect is there."),
  patch: optionalText("A minimal unified diff that mends the defect."),
});
/** What an examiner says of one finding. */
export type Opinion = typeof Opinion.Type;

/** The JSON Schema that examiners answer in. */
export const VERDICTS_SCHEMA: Schema.JsonObject = toJsonSchema(Schema.Struct({ verdicts: Schema.Array(Opinion) }));

/** The entries of an answer, each still as it was written, or `undefined` when it has no list of verdicts. */
export const verdictsIn = (value: Schema.Json): ReadonlyArray<Schema.Json> | undefined => {
  if (Array.isArray(value)) return value.some((entry) => Predicate.hasProperty(entry, "verdict")) ? value : undefined;
  return Predicate.hasProperty(value, "verdicts") && Array.isArray(value.verdicts) ? value.verdicts : undefined;
};

/** The examiner's opinion of the finding with this id, if it gave one. Whatever is in doubt reads as `uncertain`. */
export const opinionOn = (id: string, answer: Schema.Json): Opinion | undefined => {
  const given = (verdictsIn(answer) ?? []).flatMap(readOpinion).filter((opinion) => opinion.id === id);
  const first = given.find(({ script }) => script !== null) ?? given[0];
  if (first === undefined || given.length === 1) return first;
  const verdict = given.every((opinion) => opinion.verdict === "confirmed") ? "confirmed" : "uncertain";
  const reasons = given.map((opinion) => `${opinion.verdict}: ${opinion.reason}`).join("\n");
  return { ...first, verdict, duplicateOf: null, reason: `The examiner answered more than once.\n${reasons}` };
};

const readOpinion = (entry: Schema.Json): Opinion[] => {
  if (!Predicate.isObject(entry)) return [];
  const field = (name: keyof Opinion): string | null => {
    const value = (entry as Schema.JsonObject)[name];
    const text = typeof value === "string" || typeof value === "number" ? String(value) : "";
    return /^\s*(null)?\s*$/.test(text) ? null : text;
  };
  const [word, reason] = [field("verdict")?.trim().toLowerCase(), field("reason")?.trim()];
  // Only we award "reproduced", and a finding is not cleared without a reason.
  const isConfirmed = word === "confirmed" || word === "reproduced";
  return [
    {
      id: field("id")?.trim() ?? "",
      verdict: isConfirmed ? "confirmed" : word === "rejected" && reason ? "rejected" : "uncertain",
      reason: reason ?? "The examiner gave no reason.",
      duplicateOf: field("duplicateOf")?.trim() ?? null,
      script: outOfCodeBlock(field("script")),
      patch: outOfCodeBlock(field("patch")),
    },
  ];
};

const outOfCodeBlock = (text: string | null): string | null =>
  text && (/^(`{3,})\w*\r?\n(.*\n)\1$/s.exec(text.trim())?.[2] ?? text);
