import { join } from "node:path";
import type { LoginHost } from "@pi-cli-subagent/plugin-host";
import { type Json, object, text, texts, userFolder } from "../user-files.ts";

/** What is known of a provider before the user's settings. */
export interface Listed {
  /** The variables that it reads. */
  readonly env: ReadonlyArray<string>;
  /** The package that speaks its API. */
  readonly npm?: string | undefined;
  readonly api?: string | undefined;
  /** The addresses of models that have their own. */
  readonly modelApis?: ReadonlyArray<string> | undefined;
}

export const COMPATIBLE = "@ai-sdk/openai-compatible";

/** The packages whose requests the proxy can put a key into, each with the address that it has built in. */
export const PACKAGES: ReadonlyMap<string, string | undefined> = new Map([
  [COMPATIBLE, undefined],
  ["@ai-sdk/anthropic", "https://api.anthropic.com/v1"],
  ["@ai-sdk/openai", "https://api.openai.com/v1"],
  ["@ai-sdk/google", "https://generativelanguage.googleapis.com/v1beta"],
  ["@openrouter/ai-sdk-provider", "https://openrouter.ai/api/v1"],
  ["@ai-sdk/xai", "https://api.x.ai/v1"],
  ["@ai-sdk/groq", "https://api.groq.com/openai/v1"],
  ["@ai-sdk/mistral", "https://api.mistral.ai/v1"],
  ["@ai-sdk/cerebras", "https://api.cerebras.ai/v1"],
  ["@ai-sdk/togetherai", "https://api.together.xyz/v1"],
]);

const ZEN: Listed = { env: ["OPENCODE_API_KEY"], npm: COMPATIBLE, modelApis: ["https://opencode.ai"] };

/** For a machine where OpenCode has not fetched its list yet, as in CI. */
const USUAL: Readonly<Record<string, Listed>> = {
  anthropic: { env: ["ANTHROPIC_API_KEY"], npm: "@ai-sdk/anthropic" },
  openai: { env: ["OPENAI_API_KEY"], npm: "@ai-sdk/openai" },
  google: { env: ["GOOGLE_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"], npm: "@ai-sdk/google" },
  openrouter: { env: ["OPENROUTER_API_KEY"], npm: "@openrouter/ai-sdk-provider" },
  xai: { env: ["XAI_API_KEY"], npm: "@ai-sdk/xai" },
  groq: { env: ["GROQ_API_KEY"], npm: "@ai-sdk/groq" },
  mistral: { env: ["MISTRAL_API_KEY"], npm: "@ai-sdk/mistral" },
  cerebras: { env: ["CEREBRAS_API_KEY"], npm: "@ai-sdk/cerebras" },
  togetherai: { env: ["TOGETHER_API_KEY"], npm: "@ai-sdk/togetherai" },
  deepseek: { env: ["DEEPSEEK_API_KEY"], npm: COMPATIBLE, api: "https://api.deepseek.com" },
  opencode: ZEN,
  "opencode-go": ZEN,
};

export const modelApisOf = (provider: Json): ReadonlyArray<string> => [
  ...new Set(Object.values(object(provider.models)).flatMap((model) => text(object(object(model).provider).api) ?? [])),
];

/** The providers in the list that OpenCode keeps in its cache, and the usual ones. */
export const readCatalog = async (host: LoginHost): Promise<ReadonlyMap<string, Listed>> => {
  const content = await host.readFile(join(userFolder(host, "XDG_CACHE_HOME", ".cache"), "opencode/models.json"));
  const cached = Object.entries(parse(content)).map(([id, value]): [string, Listed] => {
    const entry = object(value);
    return [id, { env: texts(entry.env), npm: text(entry.npm), api: text(entry.api), modelApis: modelApisOf(entry) }];
  });
  return new Map([...Object.entries(USUAL), ...cached]);
};

/** OpenCode too does without a damaged cache. */
const parse = (content = "{}"): Json => {
  try {
    return object(JSON.parse(content));
  } catch {
    return {};
  }
};
