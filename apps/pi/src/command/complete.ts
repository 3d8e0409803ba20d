import { hasEnded, type Outcome } from "@pi-cli-subagent/core";
import { hasLeftOutWork } from "@pi-cli-subagent/presentation";
import type { Offer } from "@pi-cli-subagent/runtime/tools";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { DEFAULT_VERB, PI_VERBS } from "./parse.ts";

export interface Completion {
  /** Pi puts this in place of everything typed after the command's name. */
  readonly value: string;
  readonly label: string;
  readonly description?: string;
}

export interface Sources {
  readonly offer: Effect.Effect<Offer>;
  readonly runs: Effect.Effect<ReadonlyArray<Outcome>>;
}

type Choice = readonly [word: string, description: string | undefined];

const hasChange = (run: Outcome): boolean =>
  hasEnded(run) &&
  Boolean(
    run.workspace && (run.workspace.files.length > 0 || run.workspace.captureFailed || hasLeftOutWork(run.workspace)),
  );
const FITS: Partial<Record<string, (run: Outcome) => boolean>> = {
  resume: hasEnded,
  cancel: (run) => !hasEnded(run),
  diff: hasChange,
  apply: hasChange,
  discard: (run) => hasEnded(run) && run.mode === "write",
};

/** Verbs, agents (also after a comma), flags and the ids of the runs that fit. Nothing inside the task. */
export const complete = Effect.fnUntraced(function* (
  typed: string,
  sources: Sources,
): Effect.fn.Return<Completion[] | null> {
  const words = typed.trimStart().split(/\s+/);
  const word = words.pop() ?? "";
  const [first = ""] = words;
  const { args: form, flags } = PI_VERBS.get(first) ?? DEFAULT_VERB;
  const takesValue = (flag = ""): boolean => flags.get(flag)?.value !== undefined;
  const given = words.filter(
    (one, at) => !(at === 0 && PI_VERBS.has(one)) && !flags.has(one) && !takesValue(words[at - 1]),
  );
  if (takesValue(words.at(-1)) || given.length > 1) return null;

  const listed = word.slice(0, word.lastIndexOf(",") + 1);
  const choices: Choice[] = [];
  if (word.startsWith("-")) choices.push(...[...flags].map(([flag, { tool, pi }]): Choice => [flag, tool ?? pi]));
  else if (given.length === 0 && form.startsWith("RUN")) {
    const runs = (yield* sources.runs).filter(FITS[first] ?? (() => true));
    choices.push(...runs.map(({ id, agent, title }): Choice => [id, oneLine(`${agent}: ${title}`, 80)]));
  } else if (given.length === 0 && form.includes("AGENT")) {
    const { agents, allowWrite } = yield* sources.offer;
    // As a first word, an agent with a verb's name would be read as the verb.
    const usable = agents.filter(
      (name) => !listed.split(",").includes(name) && !(words.length === 0 && PI_VERBS.has(name)),
    );
    choices.push(...usable.map((name): Choice => [listed + name, "agent"]));
    const verbs = [...PI_VERBS].filter(
      ([name]) => words.length === 0 && (allowWrite || (name !== "implement" && name !== "fix")),
    );
    choices.push(...verbs.map(([name, { summary }]): Choice => [name, summary]));
  }
  const before = typed.slice(0, typed.length - word.length);
  // An open list takes the Enter key, so a word that is already whole offers nothing.
  if (choices.some(([choice]) => choice === word)) return null;
  const found = choices
    .filter(([choice]) => choice.startsWith(word))
    .map(([choice, description]) => ({ value: before + choice, label: choice, ...(description && { description }) }));
  return found.length > 0 ? found : null;
});
