import { randomBytes } from "node:crypto";
import type { Host, Login, ScriptedSetup, ScriptedTarget } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { fill, filterByValue, type Preset } from "./preset.ts";

/** We do not know a login file's format, so any long word with a digit in it counts as a secret. */
const TOKEN = /(?<![\w.+/~-])(?=[\w.+/~-]*\d)[\w.+/~-]{20,}/g;

/** Set in a scripted world alone, so that `scripted.env` lets none of a real user's variables through. */
const SCRIPTED = "SUBAGENT_SCRIPTED";

export const scriptedSetup = (setup: ScriptedSetup, target: ScriptedTarget): ScriptedSetup => ({
  ...setup,
  env: { ...fill(setup.env, { ...target }), [SCRIPTED]: "1" },
  files: fill(setup.files, { ...target }),
});

/** The adapter's login, and what the preset adds to it. */
export const presetLogin = Effect.fnUntraced(function* (
  login: Login,
  { env, loginEnv = [], loginFiles = [], scripted }: Preset,
  host: Host,
): Effect.fn.Return<Login> {
  const stored = yield* Effect.forEach(loginFiles, ({ from }) => host.readFile(from));
  const files = loginFiles.map(({ from }) => from).filter((_, index) => stored[index] !== undefined);
  const found = [...loginEnv.filter((name) => host.variable(name) !== undefined), ...files];
  const isNewlyFound = login.status === "unknown" && found.length > 0;
  const random = filterByValue(env, (value) => value.includes("{random}"));
  const staged = Object.keys((host.variable(SCRIPTED) && scripted?.env) || {});
  return {
    ...login,
    ...(isNewlyFound ? { status: "found", description: found.join(", "), hint: undefined } : {}),
    credentials: { ...login.credentials, ...fill(random, { random: randomBytes(24).toString("hex") }) },
    settings: { ...login.settings, ...Object.fromEntries(staged.map((name) => [name, host.variable(name) ?? ""])) },
    secrets: [...(login.secrets ?? []), ...stored.flatMap((text) => text?.match(TOKEN) ?? [])],
    files: [...(login.files ?? []), ...files],
  };
});
