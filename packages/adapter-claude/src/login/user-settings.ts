import { isAbsolute, join } from "node:path";
import { type Host, RunError, type Variables, type Warning } from "@pi-cli-subagent/core";
import { type Fields, objectAt } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { parseObject } from "../fields.ts";

/** The user's own configuration. `--restricted` makes the CLI ignore it, so we hand over the parts that are safe. */
export interface UserSettings {
  readonly configDir: string;
  /** `settings.json`. */
  readonly file: string;
  /** `.claude.json`, which holds the account and a Console key. */
  readonly accountFile: string;
  /** `.credentials.json`, which holds a subscription's tokens. */
  readonly tokenFile: string;
  readonly fields: Fields;
  /** The `env` block. */
  readonly env: Variables;
  /** As the CLI would see it: the `env` block beats the environment, and an empty value is no value. */
  readonly variable: (name: string) => string | undefined;
  readonly warnings: ReadonlyArray<Warning>;
}

export const readUserSettings = Effect.fnUntraced(function* (host: Host): Effect.fn.Return<UserSettings, RunError> {
  const custom = host.variable("CLAUDE_CONFIG_DIR");
  const configDir = custom ? yield* absolute(host, "CLAUDE_CONFIG_DIR", custom) : join(host.home, ".claude");
  const file = join(configDir, "settings.json");
  const text = yield* host.readFile(file);
  const fields = parseObject(text);
  const env = Object.fromEntries(
    Object.entries(objectAt(fields, "env")).flatMap(([name, value]) =>
      ["string", "number", "boolean"].includes(typeof value) ? [[name, String(value)] as const] : [],
    ),
  );
  const message = `${file} is not a JSON object, so its login, provider and model were not used.`;
  return {
    configDir,
    file,
    accountFile: join(custom ? configDir : host.home, ".claude.json"),
    tokenFile: join(configDir, ".credentials.json"),
    fields: fields ?? {},
    env,
    variable: (name) => (Object.hasOwn(env, name) ? env[name] : host.variable(name)) || undefined,
    warnings: text?.trim() && !fields ? [{ kind: "agent-settings", message }] : [],
  };
});

/** The CLI starts in the repository, where a relative path would name one of the repository's files. */
export const absolute = (host: Host, name: string, path: string): Effect.Effect<string, RunError> => {
  if (path.startsWith("~/")) return Effect.succeed(join(host.home, path.slice(2)));
  if (isAbsolute(path)) return Effect.succeed(path);
  const message = `${name} is the relative path "${path}", which would take the login from the repository.`;
  return Effect.fail(new RunError({ kind: "auth", message, hint: `Set ${name} to an absolute path.` }));
};
