import { RunError, type RunHost } from "@pi-cli-subagent/core";
import { versionOf } from "@pi-cli-subagent/core/internal";
import { compareVersions } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

/** The oldest release that passes `verify`. */
export const OLDEST_VERSION = "2.1.299";

export const VERSION_ARGS: ReadonlyArray<string> = ["--version"];

export const UPDATE = "Update Claude Code with `claude update`, then check it with `subagent verify claude`.";

/** Older releases take a denied path with these characters for a glob, drop the denial, and let commands write there. */
export const checkVersionForPaths = Effect.fnUntraced(function* (host: RunHost): Effect.fn.Return<void, RunError> {
  const path = [...host.policy.readOnly, host.home].find((folder) => /[*?[\]]/.test(folder));
  if (path === undefined) return;
  const version = yield* versionOf({ versionArgs: VERSION_ARGS }, host);
  if (version === undefined || compareVersions(version, OLDEST_VERSION) >= 0) return;
  return yield* new RunError({
    kind: "incompatible-version",
    message: `Claude Code ${version} cannot protect ${path}, because it reads that path as a pattern. ${OLDEST_VERSION} can.`,
    hint: UPDATE,
  });
});
