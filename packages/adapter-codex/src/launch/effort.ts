import type { Run, RunHost, Warning } from "@pi-cli-subagent/core";
import { didYouMean } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { type Config, MANAGED_CONFIG } from "../config.ts";
import { nonEmptyString } from "../table.ts";
import { listModels } from "./models.ts";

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
