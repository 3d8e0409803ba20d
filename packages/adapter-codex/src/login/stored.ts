import { join } from "node:path";
import type { Host, Variables } from "@pi-cli-subagent/core";
import { type Fields, objectAt, parseJson } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Config } from "../config.ts";
import { nonEmptyString, stringsIn } from "../table.ts";

/** What Codex finds by itself in its home. It stays there: a subscription's token rotates, so a copy would log out. */
export interface Stored {
  /** `keyring`: only Codex can tell whether there is a login, and of which kind. */
  readonly kind: "subscription" | "api-key" | "keyring" | "none";
  /** From `.env`, which Codex loads into its own environment. */
  readonly variables: Variables;
  readonly secrets: ReadonlyArray<string>;
}

const SECRET_NAME = /token|key|secret|password|identity/i;

export const readStored = Effect.fnUntraced(function* (host: Host, { home, values }: Config): Effect.fn.Return<Stored> {
  const auth = objectAt(parseJson(yield* host.readFile(join(home, "auth.json"))));
  const variables = parseDotenv((yield* host.readFile(join(home, ".env"))) ?? "");
  const { account_id: _, ...tokens } = objectAt(auth.tokens);
  const named = [...Object.entries({ ...auth, tokens }), ...Object.entries(variables)];
  return {
    kind: kindOf(auth, values.cli_auth_credentials_store),
    variables,
    secrets: named.flatMap(([name, value]) => (SECRET_NAME.test(name) ? stringsIn(value) : [])),
  };
});

const kindOf = (auth: Fields, store: unknown): Stored["kind"] => {
  if (store === "keyring") return "keyring";
  if (store === "ephemeral") return "none";
  const mode = nonEmptyString(auth.auth_mode)?.toLowerCase();
  if (nonEmptyString(auth.OPENAI_API_KEY) && (mode === undefined || mode === "apikey")) return "api-key";
  if (auth.tokens || auth.agent_identity || auth.personal_access_token) return "subscription";
  return store === "auto" ? "keyring" : "none";
};

/** Node 20's `util.parseEnv` misses a name after a tab or a line of spaces, and that key would go unredacted. */
const parseDotenv = (text: string): Variables =>
  Object.fromEntries(
    [...text.matchAll(/^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*=[ \t]*(?:"(.*?)"|'(.*?)'|(\S*))/gm)].map(
      ([, name, double, single, bare]) => [name, double ?? single ?? bare],
    ),
  );
