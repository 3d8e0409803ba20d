import { RunError, type RunHost } from "@pi-cli-subagent/core";
import { parseJson } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";

const isCatalogue = Schema.is(
  Schema.Struct({
    models: Schema.Array(
      Schema.Struct({
        slug: Schema.String,
        priority: Schema.Finite,
        use_responses_lite: Schema.optionalKey(Schema.Unknown),
        supported_reasoning_levels: Schema.Array(Schema.Struct({ effort: Schema.String })),
      }),
    ),
  }),
);

/** The default model is first. A lite one takes no tool that the provider runs, such as its search. */
const Models = Schema.Array(
  Schema.Struct({ slug: Schema.String, efforts: Schema.Array(Schema.String), isLite: Schema.Boolean }),
);
type Models = typeof Models.Type;
const isModels = Schema.is(Models);

/** The models that this Codex knows, or none if it does not say. */
export const listModels = (host: RunHost): Effect.Effect<Models> => {
  const ask = Effect.flatMap(host.exec(["debug", "models", "--bundled"]), ({ stdout }) => {
    const catalogue = parseJson(stdout);
    if (!isCatalogue(catalogue)) {
      return Effect.fail(new RunError({ kind: "incompatible-version", message: "No list of models.", hint: null }));
    }
    const models: Models = catalogue.models
      .toSorted((a, b) => a.priority - b.priority)
      .map(({ slug, supported_reasoning_levels: levels, use_responses_lite: lite }) => ({
        slug,
        efforts: levels.map(({ effort }) => effort),
        isLite: lite === true,
      }));
    return Effect.succeed(JSON.stringify(models));
  });
  return Effect.match(host.remember("models and their kind", [], ask), {
    onFailure: () => [],
    onSuccess: (text) => [parseJson(text)].find(isModels) ?? [],
  });
};
