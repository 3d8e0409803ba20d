import { dirname, join } from "node:path";
import { type ExecResult, RunError, type RunHost, type Variables } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import { type Config, readConfig } from "../config.ts";
import { sandboxFailure, startFailure } from "../output/failures.ts";
import { guards } from "./guards.ts";
import { type Profile, profileOf, rules } from "./permissions.ts";
import { overrideArgs } from "./toml.ts";

export const OLDEST_VERSION = "0.162.0";

export const checkPlatform = ({ platform }: RunHost): Effect.Effect<void, RunError> => {
  const message = "Codex's sandbox is not known to enforce read-only and hidden files on Windows.";
  return platform === "win32" ? Effect.fail(guardUnavailable(message, "Run it inside WSL 2.")) : Effect.void;
};

/** Runs a command as Codex runs the model's: in its sandbox, under this profile. */
const runInSandbox = (
  host: RunHost,
  config: Config,
  profile: Profile,
  command: ReadonlyArray<string>,
  env?: Variables,
): Effect.Effect<ExecResult, RunError> => {
  const overrides = overrideArgs({ ...guards(host.policy, config, profile.hasLoopback), ...profile.values });
  const selection = ["-P", profile.name, "-C", host.policy.cwd];
  return host.exec(["sandbox", ...selection, ...overrides, "--", ...command], { env });
};

/** What a command prints under this profile. It fails unless the command succeeds. */
export const outputInSandbox = (...args: Parameters<typeof runInSandbox>): Effect.Effect<string, RunError> =>
  Effect.flatMap(runInSandbox(...args), (result) => {
    if (result.code === 0) return Effect.succeed(result.stdout);
    return guardUnavailable(
      `Codex's sandbox cannot start a command under this run's permissions: ${whyItFailed(result)}`,
      "Mend what the message names, or update Codex. `subagent doctor` in this folder tries it again.",
    );
  });

export const DO_NOTHING: ReadonlyArray<string> = ["/bin/sh", "-c", ":"];

/** Two files and a folder: some releases can hide one file and no more. */
const DECOYS = ["one", "two", "folder/three"];
/** Fails if it can read any of the decoys, or cannot write the file in `$0`. */
const CHECK_DECOYS = `for file; do
  read -r line 2>/dev/null <"$file"
  if [ "$line" = decoy ]; then echo "a command read $file, which was denied" >&2; exit 1; fi
done
: >"$0" && rm -- "$0"`;

/**
 * Tries each kind of rule that a run has, in the user's own state and temporary folders. A pass is remembered for
 * every repository and decides whether the fence is used, so nothing here depends on the repository's files.
 */
export const probeSandbox = Effect.fnUntraced(function* (host: RunHost): Effect.fn.Return<void, RunError> {
  yield* checkPlatform(host);
  const config = yield* readConfig(host);
  const decoys = yield* Effect.forEach(DECOYS, (name) => host.writeFile(`probe/${name}`, "decoy\n"));
  const denied = decoys.map((path) => (path.endsWith("three") ? dirname(path) : path));
  const profile = profileOf({ ...rules("write", [host.tmpDir]), ...rules("deny", denied) });
  const command = ["/bin/sh", "-c", CHECK_DECOYS, join(host.tmpDir, "probe"), ...decoys];
  const result = yield* runInSandbox(host, config, profile, command);
  if (result.code === 0) return;
  const bare = yield* runInSandbox(host, config, profileOf({}), DO_NOTHING);
  if (bare.code !== 0) return yield* new RunError(startFailure(bare, host.login) ?? sandboxFailure(whyItFailed(bare)));
  return yield* guardUnavailable(
    `Codex's sandbox starts, but cannot hide files: ${whyItFailed(result)}`,
    `Update Codex. The oldest release that works is ${OLDEST_VERSION}.`,
  );
});

const whyItFailed = ({ stderr, signal, code }: ExecResult): string =>
  stderr || `it ended with ${signal ?? `code ${code}`}`;
