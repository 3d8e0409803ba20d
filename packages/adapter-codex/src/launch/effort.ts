import { type Run, RunError, type RunHost, type Warning } from "@pi-cli-subagent/core";
import { didYouMean, parseJson } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { type Config, MANAGED_CONFIG } from "../config.ts";
import { nonEmptyString } from "../table.ts";

const isCatalogue = Schema.is(
  Schema.Struct({
    models: Schema.Array(
      Schema.Struct({
        slug: Schema.String,
        priority: Schema.Finite,
        supported_reasoning_levels: Schema.Array(Schema.Struct({ effort: Schema.String })),
      }),
    ),
  }),
);

/** The default model is first. */
const Models = Schema.Array(Schema.Struct({ slug: Schema.String, efforts: Schema.Array(Schema.String) }));
type Models = typeof Models.Type;
const isModels = Schema.is(Models);

/** Names of Codex's own modes, for which it sends the provider some other effort. */
const REPLACED = ["ultra", "persistent"];

/** Codex warns of an unknown model by itself, but accepts any effort without a warning. */
export const effortWarnings = Effect.fnUntraced(function* (
  { model, effort }: Run,
  host: RunHost,
  { values, managed }: Config,
): Effect.fn.Return<ReadonlyArray<Warning>> {
  if (effort === undefined) return [];
  const warn = (message: string): ReadonlyArray<Warning> => [{ kind: "effort", message }];
  const fixed = nonEmptyString(managed.model_reasoning_effort) ?? effort;
  if (fixed !== effort) return warn(`${MANAGED_CONFIG} sets the effort to "${fixed}", so "${effort}" is ignored.`);
  if (REPLACED.includes(effort)) return warn(`Codex sends the model another effort in place of "${effort}".`);

  const models = yield* listModels(host);
  if (models.length === 0) return warn(`Codex did not list its models, so the effort "${effort}" was not checked.`);
  const slug = model ?? nonEmptyString(values.model) ?? models[0]?.slug;
  const listed = models.find((one) => one.slug === slug)?.efforts;
  const efforts = listed ?? [...new Set(["none", "minimal", ...models.flatMap((one) => one.efforts)])];
  if (efforts.includes(effort)) return [];
  return warn(
    `Codex knows no effort "${effort}" for ${slug}, so the provider may ignore or refuse it. ` +
      `${didYouMean(effort, efforts)}It knows ${efforts.join(", ")}.`,
  );
});

const listModels = (host: RunHost): Effect.Effect<Models> => {
  const ask = Effect.flatMap(host.exec(["debug", "models", "--bundled"]), ({ stdout }) => {
    const catalogue = parseJson(stdout);
    if (!isCatalogue(catalogue)) {
      return Effect.fail(new RunError({ kind: "incompatible-version", message: "No list of models.", hint: null }));
    }
    const models: Models = catalogue.models
      .toSorted((a, b) => a.priority - b.priority)
      .map(({ slug, supported_reasoning_levels: levels }) => ({ slug, efforts: levels.map(({ effort }) => effort) }));
    return Effect.succeed(JSON.stringify(models));
  });
  return Effect.match(host.remember("models", [], ask), {
    onFailure: () => [],
    onSuccess: (text) => [parseJson(text)].find(isModels) ?? [],
  });
};
