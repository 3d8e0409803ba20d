import type { Adapter, Host, RunError, RunHost, Usage, Warning } from "@pi-cli-subagent/core";
import { formatDuration } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type { LoginHost, PlanHost, PluginAdapter, PluginLaunch } from "../api.ts";
import { fieldsOf, type Reader, readEvent, readLaunch, readLogin } from "../shapes.ts";
import { errorFromThrown, pluginError } from "./errors.ts";
import { HookRunner } from "./hook-runner.ts";
import { bridgeTalk } from "./talk.ts";

/** How long a plugin may keep us waiting, not counting the time that it waits for us. */
export const HOOK_TIMEOUT_MS = 15_000;

export interface BridgeOptions {
  /** Whom to name in a failure. Default: the adapter. */
  readonly plugin?: string | undefined;
  readonly patienceMs?: number | undefined;
}

/** Makes core's adapter of a plugin's. Whatever the plugin returns is validated, and nothing waits for it for ever. */
export const toAdapter = (
  plain: PluginAdapter,
  { plugin = plain.name, patienceMs = HOOK_TIMEOUT_MS }: BridgeOptions = {},
): Adapter => {
  const attempt = <A>(hook: string, call: () => A | PromiseLike<A>): Effect.Effect<A, RunError> =>
    Effect.tryPromise({ try: async () => call(), catch: (thrown) => errorFromThrown(plugin, hook, thrown) });

  const hook = <A>(
    name: string,
    read: Reader<A>,
    call: (runner: HookRunner) => unknown,
  ): Effect.Effect<[A, HookRunner], RunError> =>
    Effect.gen(function* () {
      const runner = new HookRunner();
      yield* runner.open;
      const hung = pluginError(plugin, `did not return from ${name} within ${formatDuration(patienceMs)}.`);
      const value = yield* Effect.raceFirst(
        attempt(name, async () => read(await call(runner))),
        Effect.andThen(runner.stalled(patienceMs), Effect.fail(hung)),
      );
      if (Result.isSuccess(value)) return [value.success, runner] as [A, HookRunner];
      return yield* pluginError(plugin, `returned the wrong shape from ${name}: ${value.failure}`);
    }).pipe(Effect.scoped);

  const planHost = (host: RunHost, runner: HookRunner): PlanHost => ({
    ...host,
    ...loginHost(host, runner),
    // Core reads these again after the plugin has.
    policy: structuredClone(host.policy),
    login: structuredClone(host.login),
    commandEnv: { ...host.commandEnv },
    writeFile: (name, content) => runner.run(host.writeFile(name, content)),
    exec: (args, options) => runner.run(host.exec(args, options)),
    remember: (key, files, compute) => {
      // The time that `compute` takes counts as the plugin's.
      const own = Effect.suspend(() => {
        runner.release();
        return Effect.ensuring(attempt("remember", compute), Effect.sync(runner.hold));
      });
      return runner.run(host.remember(key, files, own));
    },
  });

  return {
    name: plain.name,
    command: plain.command,
    installDirs: plain.installDirs,
    installHint: plain.installHint ?? `Install ${plain.command[0]}, or set this agent's \`command\` in the settings.`,
    versionArgs: plain.versionArgs,
    oldestVersion: plain.oldestVersion,
    stopSignal: plain.stopSignal,
    supports: plain.supports ?? [],
    maxPromptLength: plain.maxPromptLength,
    maxPromptBytes: plain.maxPromptBytes,
    env: plain.env,
    loginEnv: plain.loginEnv,
    stateDirs: plain.stateDirs,
    hosts: plain.hosts,
    apiKeys: plain.apiKeys,
    scripted: plain.scripted?.bind(plain),
    login: (host, choice) =>
      Effect.map(
        hook("login", readLogin, (runner) =>
          plain.login ? plain.login(loginHost(host, runner), choice) : loginFromVariables(plain, host),
        ),
        ([login]) => ({ ...fieldsOf(login), status: login.status ?? "unknown", credentials: login.credentials ?? {} }),
      ),
    probeSandbox:
      plain.probeSandbox &&
      ((host) =>
        Effect.asVoid(hook("probeSandbox", Result.succeed, (runner) => plain.probeSandbox?.(planHost(host, runner))))),
    plan: (run, host) =>
      Effect.map(
        hook("plan", readLaunch, (runner) => plain.plan(run, planHost(host, runner))),
        ([launch, runner]) => ({
          ...fieldsOf(launch),
          args: launch.args ?? [],
          enforces: launch.enforces ?? {},
          warnings: [...(launch.warnings ?? []), ...caveats(plain, launch, host)],
          talk: (channel) => bridgeTalk(launch, channel, { plugin, runner, patienceMs }),
          usageSoFar:
            launch.usageSoFar &&
            attempt("usageSoFar", () => launch.usageSoFar?.()).pipe(
              Effect.flatMap((usage) => readUsage(plugin, usage)),
            ),
          interrupt: launch.interrupt && Effect.ignore(attempt("interrupt", () => launch.interrupt?.())),
        }),
      ),
  };
};

const readUsage = (plugin: string, usage: unknown): Effect.Effect<Usage | undefined, RunError> =>
  usage === undefined
    ? Effect.undefined
    : Result.match(readEvent({ type: "usage", usage }), {
        onSuccess: (event) => Effect.succeed(event.type === "usage" ? event.usage : undefined),
        onFailure: (fault) => Effect.fail(pluginError(plugin, `returned the wrong shape from usageSoFar: ${fault}`)),
      });

const loginHost = (host: Host, runner: HookRunner): LoginHost => ({
  ...host,
  readFile: (path) => runner.run(host.readFile(path)),
  listDir: (path) => runner.run(host.listDir(path)),
});

const loginFromVariables = ({ loginEnv = [], apiKeys = [] }: PluginAdapter, host: Host): unknown => {
  const names = [...new Set([...loginEnv, ...apiKeys.map(({ variable }) => variable)])];
  const set = names.filter((name) => host.variable(name) !== undefined);
  if (set.length > 0) return { description: set.join(", "), status: "found" };
  return { description: "the agent's own", hint: names.length > 0 ? `Set ${names.join(" or ")}.` : undefined };
};

/** What the fence leaves open. The host says it, so that no plugin can forget to. */
const caveats = (adapter: PluginAdapter, launch: PluginLaunch, host: RunHost): ReadonlyArray<Warning> => {
  const { credentials, files = [], stateDirs = [] } = host.login;
  // Without the fence, a run starts only if the CLI itself confines its commands or has none.
  const sharesCliAccess = host.fenced && !adapter.probeSandbox;
  const warnings: Warning[] = [];
  if (!launch.ignoresRepositoryConfig) {
    const message = "This agent is not known to ignore the repository's configuration, apart from any that is masked.";
    warnings.push({ kind: "repository-config", message });
  }
  if (sharesCliAccess && Object.keys(credentials).length + files.length > 0) {
    warnings.push({ kind: "login-visible", message: "This agent's commands can read its own login." });
  }
  if (sharesCliAccess && stateDirs.length > 0) {
    const message = `This agent's commands can write ${stateDirs.join(", ")}, and so change your next session with it.`;
    warnings.push({ kind: "weaker-guard", message });
  }
  return warnings;
};
