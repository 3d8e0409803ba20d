import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { RunError, RunHost } from "@pi-cli-subagent/core";
import { shellWord } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";

/** The shell that the CLI is told to use: bash, without the user's start-up files. */
export interface Shell {
  readonly path: string;
  /** Gains one entry for each command that got through the sandbox's set-up. */
  readonly startsDir: string;
  readonly countStarts: Effect.Effect<number>;
}

/**
 * The CLI runs `~/.bashrc` once outside its sandbox, with the login in the environment, and again for each command.
 * Its exports would get round the allowlist, and no flag turns that off.
 * `restore` names the variables that we set for the CLI alone.
 */
export const writeShell = Effect.fnUntraced(function* (
  host: RunHost,
  restore: ReadonlyArray<string>,
): Effect.fn.Return<Shell, RunError> {
  const startsDir = dirname(yield* host.writeFile("starts/.keep", ""));
  const restored = restore.map((name) => {
    const value = host.commandEnv[name];
    return value === undefined ? `unset ${name}` : `export ${name}=${shellWord(value)}`;
  });
  const script = `#!${existsSync("/bin/bash") ? "/bin/bash" : "/usr/bin/env bash"}
script=\${!#}
${restored.join("\n")}
if [[ $2 == -l && $script == *SNAPSHOT_FILE=* ]]; then
  # The snapshot of the user's shell, which sources the start-up file by name.
  script="enable -n source; $script"
elif [[ $script != *\\' ]]; then
  # The command itself. Each step of the sandbox's set-up before it ends in a quote.
  { : > ${shellWord(startsDir)}/$RANDOM$RANDOM; } 2>/dev/null
fi
exec "$BASH" --noprofile --norc -c "$script"
`;
  // The CLI takes only a shell whose name it knows.
  const path = yield* host.writeFile("shell/bash", script, { executable: true });
  const countStarts = Effect.map(host.listDir(startsDir), (names) => names.filter((name) => name !== ".keep").length);
  return { path, startsDir, countStarts };
});
