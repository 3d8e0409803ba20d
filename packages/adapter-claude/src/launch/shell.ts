import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { RunError, RunHost, Warning } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import { isPlainPath, isWithin, noProxyVariables, shellWord } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

/** The shell that the CLI is told to use. It reads none of the user's start-up files. */
export interface Shell {
  readonly path: string;
  /** The folder in which it notes each command that got through the sandbox's set-up. */
  readonly startsDir: string;
  /** How many commands have started. */
  readonly countStarts: Effect.Effect<number>;
  readonly warnings: ReadonlyArray<Warning>;
}

const BASH = { name: "bash", run: '"$BASH" --noprofile --norc', disableSource: "enable -n source ." };
/** The bash of macOS is 3.2, which ignores `TMPDIR` for here-documents and so has nowhere to write them. */
const ZSH = { name: "zsh", run: "/bin/zsh -f", disableSource: "disable source ." };

const KEEP = ".keep";
const ALL = Number.POSITIVE_INFINITY;

/** The variables that we set for the CLI alone. */
const RESTORED = ["GIT_CONFIG_GLOBAL", "SHELL"];

/**
 * The CLI runs `~/.bashrc` once outside its sandbox, with the login in the environment, and again for each command.
 * Its exports would get round the allowlist, and no flag turns that off.
 * That first start comes before any command, and inside the fence, so it also makes those `emptyFolders` that are missing.
 */
export const writeShell = Effect.fnUntraced(function* (
  host: RunHost,
  emptyFolders: ReadonlyArray<string> = [],
): Effect.fn.Return<Shell, RunError> {
  // The CLI puts the shell's path into scripts without quotes.
  const folder = [host.privateDir, host.tmpDir].find(isPlainPath);
  if (folder === undefined) {
    return yield* guardUnavailable(
      `Claude Code cannot start a shell from ${host.tmpDir}, because it does not quote that path.`,
      "Set TMPDIR to a folder whose path has only letters, digits, dots, dashes and underscores.",
    );
  }
  const write = (path: string, content: string, executable: boolean): Effect.Effect<string, RunError> =>
    host.writeFile(relative(host.privateDir, path), content, { executable });
  const { name, run, disableSource } = host.platform === "darwin" ? ZSH : BASH;
  // The CLI takes only a shell whose name it knows.
  const path = join(folder, "shell", name);
  const startsDir = join(host.tmpDir, "starts");
  const restored = RESTORED.map((variable) => {
    const value = host.commandEnv[variable];
    return value === undefined ? `unset ${variable}` : `export ${variable}=${shellWord(value)}`;
  });
  const forCommands = Object.entries({ ...host.commandOnlyEnv, ...noProxyVariables(host.policy.allowHosts) }).map(
    ([variable, value]) => `  export ${variable}=${shellWord(value)}\n`,
  );
  const script = `#!${existsSync("/bin/bash") ? "/bin/bash" : "/usr/bin/env bash"}
script=\${!#}
${restored.join("\n")}
if [[ -z $SANDBOX_RUNTIME ]]; then
  # Outside the sandbox, the CLI sources the user's start-up file by name.
  ${makeFolders(host, path, emptyFolders)}
  script="${disableSource}; $script"
elif [[ $script != *${shellWord(path)}* ]]; then
  # The command itself. Each step of the sandbox's set-up names this shell, to start the next step.
  { : > ${shellWord(startsDir)}/$$.$RANDOM.$RANDOM$SRANDOM; } 2>/dev/null
${forCommands.join("")}${keepPath(host.commandOnlyEnv?.PATH)}fi
exec ${run} -c "$script"
`;
  yield* write(join(startsDir, KEEP), "", false);
  yield* write(path, script, true);
  // As when the folder under review is the root.
  if (host.policy.readOnly.some((tree) => isWithin(tree, startsDir))) {
    const message = `Claude Code's commands cannot write ${host.tmpDir}, so one that never started cannot be told from one that failed.`;
    return { path, startsDir, countStarts: Effect.succeed(ALL), warnings: [{ kind: "weaker-guard", message }] };
  }
  // Only a command that did start can have removed the file.
  const countStarts = Effect.map(host.listDir(startsDir), (names) => (names.includes(KEEP) ? names.length - 1 : ALL));
  return { path, startsDir, countStarts, warnings: [] };
});

/** Only once, since a command could later turn a folder into a link. None is made behind a link that leaves the tree. */
const makeFolders = ({ policy, privateDir }: RunHost, shell: string, folders: ReadonlyArray<string>): string => {
  if (folders.length === 0) return "";
  const once = shellWord(join(privateDir, "folders-made"));
  return `if [[ ! -e ${once} ]] && : > ${once} && [[ $script != *${shellWord(shell)}* ]]; then (
    for path in ${folders.map(shellWord).join(" ")}; do
      cd -P "\${path%/*}" && [[ $PWD/ == ${shellWord(policy.root)}/* && ! -e $path ]] && mkdir "$path"
    done
  ) 2>/dev/null; fi`;
};

/** Before each command the CLI sources a snapshot, which ends by exporting the CLI's own `PATH`. */
const keepPath = (path: string | undefined): string => {
  if (path === undefined) return "";
  const once = `source() { unset -f source; builtin source "$@"; export PATH=${shellWord(path)}; }; `;
  return `  [[ $script != *source\\ */shell-snapshots/* ]] || script=${shellWord(once)}$script\n`;
};
