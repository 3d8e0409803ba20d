import { join } from "node:path";
import { type Access, RunError, type RunHost } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";

/** `environments.toml` starts programs outside the sandbox and sends commands to them. No argument turns it off. */
export const environmentsOff = Effect.fnUntraced(function* (
  host: RunHost,
  codexHome: string,
): Effect.fn.Return<Access, RunError> {
  const path = join(codexHome, "environments.toml");
  if (!/^\s*[^#\s]/m.test((yield* host.readFile(path)) ?? "")) return {};
  if (host.fenced) return { masks: [{ path, content: "" }] };
  return yield* new RunError({
    kind: "guard-unavailable",
    message: `${path} can make Codex run commands elsewhere, and there is no fence to hide it.`,
    hint: "Move that file away, or set CODEX_HOME to a folder without it.",
  });
});
