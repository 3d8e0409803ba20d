import { release } from "node:os";
import type { RunHost, Warning } from "@pi-cli-subagent/core";
import { READ_MACOS_ENVIRONMENT } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import type { Config } from "../config.ts";
import type { Profile } from "./permissions.ts";
import { outputInSandbox } from "./probe.ts";

/**
 * On macOS a process can read the environment of any other of its user's, and Codex's sandbox has no rule against it.
 * So there is a warning, unless a sandboxed command is refused the environment of the Codex that started it.
 */
export const environmentWarnings = Effect.fnUntraced(function* (
  host: RunHost,
  config: Config,
  profile: Profile,
): Effect.fn.Return<ReadonlyArray<Warning>> {
  if (host.platform !== "darwin") return [];
  const output = outputInSandbox(host, config, profile, ["perl", "-e", READ_MACOS_ENVIRONMENT]);
  const probe = Effect.map(output, (text) => (text === "refused" ? "closed" : "open"));
  const state = yield* Effect.orElseSucceed(host.remember(`environments ${release()}`, [], probe), () => "unknown");
  if (state === "closed") return [];
  const message =
    `On macOS, Codex's commands ${state === "open" ? "can" : "may be able to"} read the variables of your other ` +
    "processes, and a key that Codex has in a variable. Keep secrets out of the environment, or use Linux.";
  return [{ kind: "environment-visible", message }];
});
