import { InvalidRequest } from "@pi-cli-subagent/core";
import { didYouMean, oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import type * as SchemaAST from "effect/SchemaAST";
import * as SchemaIssue from "effect/SchemaIssue";

/** Decodes what a person or a model wrote. A fault names its place, and the nearest valid spelling. */
export const decodeInput = <A>(
  schema: Schema.Codec<A, unknown>,
  input: unknown,
  where: string,
): Effect.Effect<A, InvalidRequest> =>
  Effect.mapError(Schema.decodeUnknownEffect(schema)(input, { onExcessProperty: "error" }), ({ issue }) => {
    const [first] = SchemaIssue.makeFormatterStandardSchemaV1()(issue).issues;
    const path = (first?.path ?? []).map((step) => String(Predicate.isObject(step) ? step.key : step));
    const place = path.length === 0 ? where : `${where}: "${oneLine(path.join("."), 120)}"`;
    const known = descend(schema.ast, path.slice(0, -1)).flatMap(keysOf);
    const allowed = descend(schema.ast, path);
    if (allowed.length === 0 && known.length > 0) {
      const hint = `${didYouMean(path.at(-1) ?? "", known)}The known names are: ${known.filter((key) => key !== "$schema").join(", ")}.`;
      return new InvalidRequest({ message: `${place} is not a known name.`, hint });
    }
    const value = path.reduce<unknown>(
      (node, step) => (Predicate.isObjectOrArray(node) ? Reflect.get(node, step) : undefined),
      input,
    );
    if (value === undefined) return new InvalidRequest({ message: `${place} is missing.`, hint: null });
    const choices = allowed.flatMap((ast) => (ast._tag === "Literal" ? [String(ast.literal)] : []));
    const described = allowed.map(({ annotations }) => annotations?.expected).find(Predicate.isString);
    const expected = described
      ? `Expected ${described}`
      : (first?.message ?? "").replace(/, got .*$/s, "").replace(/ \| undefined/g, "");
    const hint =
      choices.length > 0 ? `${didYouMean(String(value), choices)}It can be: ${choices.join(", ")}.` : `${expected}.`;
    return new InvalidRequest({ message: `${place} cannot be ${show(value)}.`, hint });
  });

/** A misplaced table, or NAME=value where a name belongs, may hold a secret, which must not be echoed. */
const show = (value: unknown): string => {
  if (Array.isArray(value)) return value.length > 0 ? "this list" : "[]";
  if (Predicate.isObject(value)) return "an object";
  return typeof value === "string" ? `"${oneLine(value.replace(/=.*/s, "=…"), 60)}"` : String(value);
};

const branches = (ast: SchemaAST.AST): ReadonlyArray<SchemaAST.AST> =>
  ast._tag === "Union" ? ast.types.flatMap(branches) : [ast];

const keysOf = (ast: SchemaAST.AST): string[] =>
  ast._tag === "Objects" ? ast.propertySignatures.map(({ name }) => String(name)) : [];

/** The types that the schema allows at `path`. */
const descend = (root: SchemaAST.AST, path: ReadonlyArray<string>): ReadonlyArray<SchemaAST.AST> =>
  path.reduce((types, step) => types.flatMap((ast) => childrenOf(ast, step)).flatMap(branches), branches(root));

const childrenOf = (ast: SchemaAST.AST, step: string): ReadonlyArray<SchemaAST.AST> => {
  if (ast._tag === "Arrays") return [...ast.elements, ...ast.rest];
  if (ast._tag !== "Objects") return [];
  return [...ast.propertySignatures.filter(({ name }) => name === step), ...ast.indexSignatures].map(
    ({ type }) => type,
  );
};
