import { inspect } from "node:util";
import { type FailureKind, RunError } from "@pi-cli-subagent/core";
import { oneLine } from "@pi-cli-subagent/system";
import * as Result from "effect/Result";
import { readFailure } from "../shapes.ts";

/** An error that names the plugin at fault. */
export const pluginError = (plugin: string, problem: string, kind: FailureKind = "agent-error"): RunError =>
  new RunError({
    kind,
    message: `The plugin "${plugin}" ${problem}`,
    hint: "Update it, tell its author, or take it out of `plugins` in the settings.",
  });

/** A plugin may throw anything, also a value that cannot be turned into a string. */
export const describeThrown = (thrown: unknown): string =>
  oneLine(thrown instanceof Error ? `${thrown.message}` : typeof thrown === "string" ? thrown : inspect(thrown), 1000);

/** A failure that the plugin chose, or one of ours that it let through, stays as it is. */
export const errorFromThrown = (plugin: string, hook: string, thrown: unknown): RunError =>
  Result.match(readFailure(thrown), {
    onSuccess: (failure) => new RunError(failure),
    onFailure: () => pluginError(plugin, `threw in ${hook}: ${describeThrown(thrown)}`),
  });
