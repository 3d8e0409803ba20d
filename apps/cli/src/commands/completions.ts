import { InvalidRequest } from "@pi-cli-subagent/core";
import { FLAGS, type Flag, flagsOf, isVerb, VERBS } from "@pi-cli-subagent/presentation/verbs";
import type { Operations } from "@pi-cli-subagent/runtime/apps";
import { didYouMean, oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { EXIT } from "../exit.ts";
import { HOOKS } from "../parse.ts";
import type { Handler } from "./handler.ts";

/** The scripts call us back with this word, so that presets, plugins and run ids are always current. */
export const CALLBACK = "__complete";

const SCRIPTS: Readonly<Record<string, string>> = {
  bash: `_subagent() {
  local IFS=$'\\n'
  COMPREPLY=($("$1" ${CALLBACK} "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _subagent subagent
`,
  zsh: `_subagent() {
  local -a found
  found=(\${(f)"$("\${words[1]}" ${CALLBACK} "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _subagent subagent
`,
  fish: `function __subagent_complete
  set -l current (commandline -ct)
  set -l before (commandline -opc)
  set -e before[1]
  subagent ${CALLBACK} $before "$current" 2>/dev/null; or __fish_complete_path "$current"
end
complete -c subagent -f -a '(__subagent_complete)'
`,
};

export const completions: Handler = ({ args: [shell = ""], terminal }) => {
  const names = Object.keys(SCRIPTS);
  if (names.includes(shell)) return Effect.as(terminal.stream(SCRIPTS[shell] ?? ""), EXIT.ok);
  const message = `There are no completions for "${oneLine(shell, 40)}".`;
  return Effect.fail(
    new InvalidRequest({ message, hint: `${didYouMean(shell, names)}The shells are: ${names.join(", ")}.` }),
  );
};

/** What the last of `words` could become. With nothing, the shell offers files. */
export const complete = (
  subagent: Operations["Service"],
  words: ReadonlyArray<string>,
): Effect.Effect<ReadonlyArray<string>> => {
  const current = words.at(-1) ?? "";
  return Effect.match(candidates(subagent, words.slice(0, -1), current), {
    onSuccess: (all) => all.filter((word) => word.startsWith(current)),
    onFailure: () => [],
  });
};

const flagNamed = (word: string | undefined): Flag | undefined =>
  Object.entries(FLAGS).find(([name]) => `--${name}` === word)?.[1];

const candidates = (
  subagent: Operations["Service"],
  [name, ...before]: ReadonlyArray<string>,
  current: string,
): Effect.Effect<ReadonlyArray<string>, unknown> => {
  if (!isVerb(name)) return Effect.succeed([...Object.keys(VERBS), "--help", "--version"]);
  const pending = flagNamed(before.at(-1));
  if (pending?.value) return Effect.succeed(pending.choices ?? []);
  if (current.startsWith("-")) return Effect.succeed([...flagsOf(name).keys()].map((flag) => `--${flag}`));
  const given = before.filter((word, index) => !word.startsWith("-") && !flagNamed(before[index - 1])?.value).length;
  const first: string = VERBS[name].args[0] ?? "";
  if (before.includes("--") || (given > 0 && !first.endsWith("…"))) return Effect.succeed([]);
  if (first === "HOOK") return Effect.succeed(HOOKS);
  if (first.startsWith("RUN")) return Effect.map(subagent.list(), ({ runs }) => runs.map(({ id }) => id));
  if (!first.includes("AGENTS")) return Effect.succeed(first === "SHELL" ? Object.keys(SCRIPTS) : []);
  const earlier = current.slice(0, current.lastIndexOf(",") + 1);
  return Effect.map(subagent.offer(), ({ agents }) => agents.map((agent) => earlier + agent));
};
