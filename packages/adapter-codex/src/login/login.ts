import { join } from "node:path";
import { type Host, type Login, type LoginChoice, RunError } from "@pi-cli-subagent/core";
import { type Fields, objectAt, pickVariables } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { providerOf, readConfig } from "../config.ts";
import { stringsIn } from "../table.ts";
import { openAiLogin } from "./openai.ts";
import { providerLogin } from "./provider.ts";
import { readStored } from "./stored.ts";

export const login = Effect.fnUntraced(function* (host: Host, choice: LoginChoice): Effect.fn.Return<Login, RunError> {
  const config = yield* readConfig(host);
  const stored = yield* readStored(host, config);
  const { id, table: provider } = providerOf(config);
  const hasOwnKey = provider.env_key || provider.experimental_bearer_token || provider.auth;
  const isOpenAi = id === "openai" || (provider.requires_openai_auth === true && !hasOwnKey);
  if (!isOpenAi && choice === "subscription") {
    return yield* new RunError({
      kind: "auth",
      message: `Codex is set to the provider "${id}", which does not bill a ChatGPT subscription.`,
      hint: `Leave out --login, or remove model_provider from ${join(config.home, "config.toml")}.`,
    });
  }
  const chosen = isOpenAi
    ? yield* Effect.fromResult(openAiLogin(host, config, stored, choice))
    : providerLogin(host, id, provider, stored);
  const headerNames = stringsIn(provider.env_http_headers);
  const account = id === "openai" ? ["OPENAI_ORGANIZATION", "OPENAI_PROJECT"] : [];
  const fromDotenv = stringsIn([provider.env_key, headerNames]).flatMap((name) => stored.variables[name] ?? []);
  return {
    ...chosen,
    credentials: { ...pickVariables(host, headerNames), ...chosen.credentials },
    settings: {
      ...pickVariables(host, ["CODEX_HOME", "CODEX_SQLITE_HOME", "CODEX_CA_CERTIFICATE", ...account]),
      ...chosen.settings,
    },
    secrets: [...stored.secrets, ...fromDotenv, ...writtenSecrets(provider)],
    // The two files may be links to somewhere else.
    files: [config.home, join(config.home, "auth.json"), join(config.home, "config.toml"), ...(chosen.files ?? [])],
    stateDirs: [config.home, ...(chosen.stateDirs ?? [])],
  };
});

const writtenSecrets = (provider: Fields): ReadonlyArray<string> => [
  ...stringsIn(provider.experimental_bearer_token),
  ...Object.entries({ ...objectAt(provider.http_headers), ...objectAt(provider.query_params) })
    .flatMap(([name, value]) => (/auth|token|key|secret|cookie/i.test(name) ? stringsIn(value) : []))
    .map((value) => value.replace(/^(Bearer|Basic) /i, "")),
];
