import { RunError, type RunHost } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { readConfig } from "../config.ts";
import { sandboxFailure, startFailure } from "../output/failures.ts";
import { guards } from "./guards.ts";
import { overrideArgs } from "./toml.ts";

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

/** With a broken sandbox Codex still runs, and answers without having read anything. */
export const probeSandbox = Effect.fnUntraced(function* (host: RunHost): Effect.fn.Return<void, RunError> {
  yield* checkPlatform(host);
  const overrides = overrideArgs(guards(host.policy, yield* readConfig(host)));
  const profile = ["-P", ":read-only", "-C", host.policy.cwd, ...overrides];
  const result = yield* host.exec(["sandbox", ...profile, "--", "/bin/sh", "-c", ":"]);
  if (result.code === 0) return;
  const said = result.stderr || `it ended with ${result.signal ?? `code ${result.code}`}`;
  return yield* new RunError(startFailure(result, host.login) ?? sandboxFailure(said));
});
