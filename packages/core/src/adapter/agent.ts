import { basename, join } from "node:path";
import { pickVariables } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { RunError } from "../model/errors.ts";
import type { LoginChoice } from "../model/request.ts";
import { type ConfinedCommand, type Host, Sandbox, type SandboxShape } from "../model/sandbox.ts";
import type { CheckedRun } from "../request/check.ts";
import type { Adapter, Login } from "./adapter.ts";
import { callAdapter } from "./blame.ts";

/** An installed CLI and its login. */
export interface Agent {
  readonly adapter: Adapter;
  readonly executable: string;
  readonly host: Host;
  readonly login: Login;
}

export const findAgent = Effect.fnUntraced(function* (run: CheckedRun): Effect.fn.Return<Agent, RunError, Sandbox> {
  const sandbox = yield* Sandbox;
  const adapter = yield* Effect.fromResult(run.adapter);
  const [program] = adapter.command;
  const executable = yield* findCli(sandbox, adapter);
  if (executable === undefined) {
    const message = `${adapter.name} is not installed: there is no executable "${program}".`;
    return yield* new RunError({ kind: "agent-not-found", message, hint: adapter.installHint });
  }
  const login = run.login ?? (yield* findLogin(sandbox.host, adapter, run.request.login ?? "auto"));
  return { adapter, executable, host: hostFor(adapter, sandbox.host), login };
});

/** The executable that `command` names. */
export const findCli = Effect.fnUntraced(function* (
  { which }: SandboxShape,
  { command: [program], installDirs = [] }: Adapter,
): Effect.fn.Return<string | undefined> {
  const folders = basename(program) === program ? installDirs : [];
  for (const place of [program, ...folders.map((folder) => join(folder, program))]) {
    const executable = yield* which(place);
    if (executable !== undefined) return executable;
  }
  return undefined;
});

/** The adapter's own login, and what a preset adds to it. The CLI need not be installed. */
export const findLogin = (machine: Host, adapter: Adapter, choice: LoginChoice): Effect.Effect<Login, RunError> => {
  const host = hostFor(adapter, machine);
  const { loginEnv = [], hosts, apiKeys = [] } = adapter;
  const bases = apiKeys.map(({ baseUrl, baseUrlVariable: name }) => [name, host.variable(name) ?? baseUrl]);
  return Effect.map(
    callAdapter(() => adapter.login(host, choice)),
    (own) => ({
      ...own,
      credentials: {
        ...own.credentials,
        ...pickVariables(host, [...loginEnv, ...apiKeys.map(({ variable }) => variable)]),
      },
      settings: { ...adapter.env, ...Object.fromEntries(bases), ...own.settings },
      ...(hosts && { hosts: [...(own.hosts ?? []), ...hosts] }),
      ...(apiKeys.length > 0 && { apiKeys: [...(own.apiKeys ?? []), ...apiKeys] }),
      stateDirs: [...(own.stateDirs ?? []), ...(adapter.stateDirs ?? [])],
    }),
  );
};

const hostFor = ({ command, env }: Adapter, machine: Host): Host => ({
  ...machine,
  commandArgs: command.slice(1),
  variable: (name) => env?.[name] || machine.variable(name),
});

/** The agent's CLI with its login, and whatever `extra` adds. */
export const agentCommand = (
  { adapter, executable, login }: Agent,
  extra: Omit<ConfinedCommand, "program">,
): ConfinedCommand => ({
  program: executable,
  args: [...adapter.command.slice(1), ...extra.args],
  cwd: extra.cwd,
  env: { ...login.settings, ...login.credentials, ...extra.env },
  access: {
    ...extra.access,
    reveal: [...(login.files ?? []), ...(extra.access?.reveal ?? [])],
    writable: [...(login.stateDirs ?? []), ...(extra.access?.writable ?? [])],
  },
  stopSignal: adapter.stopSignal,
});

/** The files whose change makes it another CLI: the executable, and a script that it is given. */
export const identityOf = ({ adapter, executable }: Agent): ReadonlyArray<string> => [
  executable,
  ...adapter.command.slice(1),
];

export const secretsOf = ({ credentials, secrets = [] }: Login): ReadonlyArray<string> => [
  ...Object.values(credentials),
  ...secrets,
];
