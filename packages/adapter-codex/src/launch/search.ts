import type { Run, RunHost, Warning } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { type Config, type Layer, providerOf } from "../config.ts";
import { nonEmptyString } from "../table.ts";
import { listModels } from "./models.ts";

export interface Search {
  /** The value of `web_search`. */
  readonly mode: string;
  readonly isOn: boolean;
  readonly warnings: ReadonlyArray<Warning>;
}

const OFF: Search = { mode: "disabled", isOn: false, warnings: [] };

const offBecause = (message: string): Search => ({ ...OFF, warnings: [{ kind: "not-allowed", message }] });

/** Where it has no search for a model and provider, Codex offers none without a word. */
export const chooseSearch = Effect.fnUntraced(function* (
  run: Run,
  host: RunHost,
  config: Config,
  imposed: ReadonlyArray<Layer>,
): Effect.fn.Return<Search> {
  if (!host.policy.web) return OFF;
  const lists = imposed.map(({ values }) => values.allowed_web_search_modes).filter(Array.isArray);
  const mode = ["live", "cached"].find(
    (one) => (config.managed.web_search ?? one) === one && lists.every((list) => list.includes(one)),
  );
  if (mode === undefined) return offBecause("Your organisation's settings for Codex turn its search off.");

  const { id, table } = providerOf(config);
  const hasSearchEndpoint = id === "openai" || table.name === "OpenAI" || table.supports_standalone_web_search === true;
  if (hasSearchEndpoint) return { mode, isOn: true, warnings: [] };
  const models = yield* listModels(host);
  const slug = run.model ?? nonEmptyString(config.values.model) ?? models[0]?.slug ?? "its model";
  // Codex also knows a model with a suffix, or after a provider's prefix.
  if (models.some((one) => one.isLite && slug.replace(/^[^/]*\//, "").startsWith(one.slug))) {
    const others = models.filter(({ isLite }) => !isLite).map((one) => ` such as ${one.slug},`);
    return offBecause(
      `Codex offers ${slug} no search from the provider "${id}". Choose another model,${others[0] ?? ""} ` +
        "or set supports_standalone_web_search for a provider that has OpenAI's search endpoint.",
    );
  }
  const message = `Codex leaves the search to the provider "${id}", which may have none.`;
  return { mode, isOn: true, warnings: [{ kind: "search-unconfirmed", message }] };
});
