import * as Schema from "effect/Schema";

/** Worst first. */
export const Severity = Schema.Literals(["critical", "high", "medium", "low"]);
export type Severity = typeof Severity.Type;

/** Negative when `a` is worse. */
export const compareSeverity = (a: Severity, b: Severity): number =>
  Severity.literals.indexOf(a) - Severity.literals.indexOf(b);

export const describedText = (description: string): Schema.String => Schema.String.annotate({ description });

// No bounds and no optional key: vendors' strict output modes refuse those. This is what we ask for;
// `readAnswer` takes much more.
export const Answer = Schema.Struct({
  summary: describedText("The verdict in a sentence or two, and anything that could not be checked."),
  findings: Schema.Array(
    Schema.Struct({
      file: describedText("The path from the top of the repository."),
      line: Schema.NullOr(Schema.Int).annotate({ description: "After the change; null for a whole file." }),
      severity: Severity,
      title: describedText("The defect in one line."),
      detail: describedText("What triggers it, what goes wrong, and the fix."),
    }),
  ),
});
export type Answer = typeof Answer.Type;

export const toJsonSchema = (answer: Schema.Top): Schema.JsonObject =>
  Schema.decodeUnknownSync(Schema.JsonObject)(
    Schema.toJsonSchemaDocument(answer, { onExcessProperty: "error" }).schema,
  );

/** The JSON Schema that reviewers answer in. */
export const FINDINGS_SCHEMA: Schema.JsonObject = toJsonSchema(Answer);
