import { type Adapter, type Host, Registry, Sandbox } from "@pi-cli-subagent/core";
import { type Services, User } from "@pi-cli-subagent/jobs";
import { DEPTH_VARIABLE, plainVariables } from "@pi-cli-subagent/sandbox-env/internal";
import { PROXY_VARIABLES } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

/** The names of the variables that the server needs. No value leaves this file. */
export interface Variables {
  /** Those that are set now, and that a login reads or the settings pass on. */
  readonly login: ReadonlyArray<string>;
  /** Also the usual keys that are not set yet, any proxy, and what locates our settings and the toolchains. */
  readonly all: ReadonlyArray<string>;
}

export const NO_VARIABLES: Variables = { login: [], all: [] };

const KEY_NAME = /(_API_KEY|_TOKEN)$/;
/** These describe a terminal or a session, and every host gives its server those that matter. */
const FROM_HOST = /^(HOME|PATH|USER|LOGNAME|SHELL|TERM|COLORTERM|NO_COLOR|LANG)$/;

export const neededVariables: Effect.Effect<Variables, never, Services> = Effect.gen(function* () {
  const { host } = yield* Sandbox;
  const registry = yield* Registry;
  const { values } = (yield* User).settings;
  // An agent that cannot be loaded cannot run either, and `doctor` reports it.
  const read = yield* Effect.forEach(yield* registry.names, (name) =>
    registry.get(name).pipe(
      Effect.flatMap((adapter) => readByLogin(adapter, host)),
      Effect.orElseSucceed(() => []),
    ),
  );
  const layers = [values, ...Object.values(values.agents ?? {}), ...Object.values(values.projects ?? {})];
  const passed = layers.flatMap(({ passEnv = [] }) => passEnv);
  const isSet = (name: string): boolean => host.variable(name) !== undefined;
  const plain = [...Object.keys(plainVariables(host)), ...PROXY_VARIABLES.filter(isSet)];
  const login = sorted([...read.flat(), ...passed].filter((name) => isSet(name) && !plain.includes(name)));
  const keys = read.flat().filter((name) => KEY_NAME.test(name));
  return { login, all: sorted([...login, ...keys, ...passed, ...plain, DEPTH_VARIABLE]) };
});

/** Watches an agent look for its login. That holds for a plugin too, and for a provider in the agent's own settings. */
const readByLogin = Effect.fnUntraced(function* (
  { login, command, loginEnv = [], apiKeys = [] }: Adapter,
  host: Host,
): Effect.fn.Return<ReadonlyArray<string>> {
  const names = [...loginEnv, ...apiKeys.flatMap(({ variable, baseUrlVariable }) => [variable, baseUrlVariable])];
  const variable: Host["variable"] = (name) => {
    names.push(name);
    return host.variable(name);
  };
  for (const choice of ["auto", "subscription", "api-key"] as const)
    yield* Effect.ignore(login({ ...host, commandArgs: command.slice(1), variable }, choice));
  return names;
});

const sorted = (names: ReadonlyArray<string>): ReadonlyArray<string> =>
  [...new Set(names)].filter((name) => !FROM_HOST.test(name)).sort();
