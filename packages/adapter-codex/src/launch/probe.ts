import { dirname, join } from "node:path";
import { type ExecResult, RunError, type RunHost } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { type Config, readConfig } from "../config.ts";
import { sandboxFailure, startFailure } from "../output/failures.ts";
import { guards } from "./guards.ts";
import { type Profile, profileOf, rules } from "./permissions.ts";
import { overrideArgs } from "./toml.ts";

export const OLDEST_VERSION = "0.162.0";

export const checkPlatform = ({ platform }: RunHost): Effect.Effect<void, RunError> =>
  platform === "win32"
    ? Effect.fail(
        new RunError({
          kind: "guard-unavailable",
          message: "Codex's sandbox is not known to enforce read-only and hidden files on Windows.",
          hint: "Run it inside WSL 2.",
        }),
      )
    : Effect.void;

/** Runs a command as Codex runs the model's: in its sandbox, under this profile. */
export const runInSandbox = (
  host: RunHost,
  config: Config,
  profile: Profile,
  command: ReadonlyArray<string>,
): Effect.Effect<ExecResult, RunError> => {
  const overrides = overrideArgs({ ...guards(host.policy, config), ...profile });
  return host.exec([
    "sandbox",
    "-P",
    profile.default_permissions,
    "-C",
    host.policy.cwd,
    ...overrides,
    "--",
    ...command,
  ]);
};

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
  return yield* new RunError({
    kind: "guard-unavailable",
    message: `Codex's sandbox starts, but cannot hide files: ${whyItFailed(result)}`,
    hint: `Update Codex. The oldest release that works is ${OLDEST_VERSION}.`,
  });
});

export const whyItFailed = ({ stderr, signal, code }: ExecResult): string =>
  stderr || `it ended with ${signal ?? `code ${code}`}`;
