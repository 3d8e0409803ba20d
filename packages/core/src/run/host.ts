import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import type { Adapter, Host, Login, RunHost } from "../adapter.ts";
import { messageOf, RunError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { collect } from "../process/child.ts";
import type { LoginChoice } from "../request.ts";
import type { ConfinedCommand, Enclosure, Policy, SandboxShape } from "../sandbox.ts";
import { formatDuration } from "../text.ts";

/** An installed CLI and its login. */
export interface Agent {
  readonly adapter: Adapter;
  readonly executable: string;
  readonly host: Host;
  readonly login: Login;
}

export const findAgent = Effect.fnUntraced(function* (
  sandbox: SandboxShape,
  adapter: Adapter,
  choice: LoginChoice,
): Effect.fn.Return<Agent, RunError> {
  const [program, ...commandArgs] = adapter.command;
  const executable = yield* sandbox.which(program);
  if (executable === undefined) {
    const message = `${adapter.name} is not installed: there is no executable "${program}".`;
    return yield* new RunError({ kind: "agent-not-found", message, hint: adapter.installHint });
  }
  const host: Host = {
    ...sandbox.host,
    commandArgs,
    variable: (name) => adapter.env?.[name] || sandbox.host.variable(name),
  };
  const own = yield* adapter.login(host, choice);
  const named = (adapter.loginEnv ?? []).flatMap((name) => {
    const value = host.variable(name);
    return value === undefined ? [] : [[name, value] as const];
  });
  const login: Login = {
    ...own,
    credentials: { ...own.credentials, ...Object.fromEntries(named) },
    settings: { ...adapter.env, ...own.settings },
    stateDirs: [...(own.stateDirs ?? []), ...(adapter.stateDirs ?? [])],
  };
  return { adapter, executable, host, login };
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

export const runHost = (sandbox: SandboxShape, agent: Agent, policy: Policy, enclosure: Enclosure): RunHost => ({
  ...agent.host,
  policy,
  login: agent.login,
  fenced: enclosure.fenced,
  commandEnv: enclosure.commandEnv,
  tmpDir: enclosure.tmpDir,
  privateDir: enclosure.privateDir,
  writeFile: (name, content, { executable = false } = {}) => {
    const path = join(enclosure.privateDir, name);
    return Effect.tryPromise({
      try: () =>
        mkdir(dirname(path), { recursive: true, mode: 0o700 })
          .then(() => writeFile(path, content, { mode: executable ? 0o700 : 0o600 }))
          .then(() => path),
      catch: (error) =>
        new RunError({
          kind: "spawn-failed",
          message: `Cannot write a file for the run: ${messageOf(error)}`,
          hint: "Free some space in the temporary folder.",
        }),
    }).pipe(Effect.uninterruptible);
  },
  exec: (args, { program, env } = {}) => {
    const command = program === undefined ? agentCommand(agent, { args, env }) : { program, args, env };
    const message = `${command.program} gave no answer within ${formatDuration(LIMITS.execMs)}.`;
    return enclosure.spawn(command).pipe(
      Effect.flatMap((child) => collect(child)),
      Effect.map((result) => ({ ...result, stdout: result.stdout.toString("utf8") })),
      Effect.scoped,
      Effect.timeoutOrElse({
        duration: LIMITS.execMs,
        orElse: () => Effect.fail(new RunError({ kind: "spawn-failed", message, hint: "Check that it runs by hand." })),
      }),
    );
  },
  remember: (key, files, compute) =>
    sandbox.remember(`${agent.adapter.name} ${key}`, [...identityOf(agent), ...files], compute),
});

export const secretsOf = ({ credentials, secrets = [] }: Login): ReadonlyArray<string> => [
  ...Object.values(credentials),
  ...secrets,
];
