import type { RunError, RunHost, Warning } from "@pi-cli-subagent/core";
import { isWithin, oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type { Config } from "../config.ts";
import { globRules, type Profile, type ProxyRules, pathRules, profileOf, rules } from "./permissions.ts";
import { DO_NOTHING, outputInSandbox } from "./probe.ts";
import { startUpFolder } from "./start-up.ts";
import type { TomlTable } from "./toml.ts";

export interface TestedProfile {
  readonly profile: Profile;
  readonly warnings: ReadonlyArray<Warning>;
  /** Starts a command under the profile again. If that fails, the remembered pass is forgotten. */
  readonly retest: Effect.Effect<void, RunError>;
}

/**
 * The run's permission profile, once a command has started under it. On Linux, Codex searches for a glob's matches
 * before each command, and starts none if it meets a folder that it cannot read. The globs are then left out.
 */
export const testedProfile = Effect.fnUntraced(function* (
  host: RunHost,
  config: Config,
  proxy: ProxyRules | undefined,
): Effect.fn.Return<TestedProfile, RunError> {
  const paths = { ...pathRules(host, config.home), ...rules("read", proxy ? [startUpFolder(host)] : []) };
  const globs = globRules(host);
  const whole = yield* Effect.result(testRules(host, config, { ...paths, ...globs }, proxy));
  if (Result.isSuccess(whole)) return whole.success;
  if (!globs) return yield* whole.failure;
  const message =
    "A .env file that is made during this run is not hidden, because Codex cannot search for one. " +
    oneLine(whole.failure.message, 600);
  return { ...(yield* testRules(host, config, paths, proxy)), warnings: [{ kind: "weaker-guard", message }] };
});

const testRules = (
  host: RunHost,
  config: Config,
  filesystem: TomlTable,
  proxy: ProxyRules | undefined,
): Effect.Effect<TestedProfile, RunError> => {
  const profile = profileOf(filesystem, proxy);
  const start = Effect.as(outputInSandbox(host, config, profile, DO_NOTHING), "passed");
  // A pass holds for the same rules. The run's own two folders have a new name each time.
  const lasting = Object.entries(filesystem).filter(
    ([path]) => !isWithin(host.tmpDir, path) && path !== host.privateDir,
  );
  const key = JSON.stringify(["profile", host.fenced, proxy, host.policy.cwd, lasting]);
  const test = (refresh: boolean): Effect.Effect<void, RunError> =>
    Effect.asVoid(host.remember(key, [], start, { refresh }));
  return Effect.as(test(false), { profile, warnings: [], retest: Effect.suspend(() => test(true)) });
};
