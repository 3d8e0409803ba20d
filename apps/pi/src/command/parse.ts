import { InvalidRequest } from "@pi-cli-subagent/core";
import {
  type Flag,
  type ToolName,
  toolFlagsOf,
  VERBS,
  type Verb,
  type VerbName,
} from "@pi-cli-subagent/presentation/verbs";
import * as Result from "effect/Result";

type PiVerb = NonNullable<Verb["pi"]> & { readonly flags: ReadonlyMap<string, Flag> };
type VerbWith<Pi> = { [Name in VerbName]: (typeof VERBS)[Name] extends { pi: Pi } ? Name : never }[VerbName];
/** A verb that starts no job. */
type LocalVerb = Exclude<VerbWith<object>, VerbWith<{ tool: ToolName }>> | "help";

export type Command =
  | { readonly verb: "dispatch"; readonly tool: ToolName; readonly args: Readonly<Record<string, unknown>> }
  | ({ readonly verb: LocalVerb; readonly target: string } & LocalFields);

export interface LocalFields {
  readonly includeIgnored?: ReadonlyArray<string>;
  readonly stat?: boolean;
  readonly branch?: string;
  readonly reason?: string;
  readonly list?: boolean;
  readonly undo?: string;
  readonly since?: string;
}

/** A verb with a tool takes that tool's flags, except JSON. They are keyed as they are typed: `--model`. */
const withFlags = (pi: NonNullable<Verb["pi"]>, own: Verb["flags"]): PiVerb => {
  const flags = pi.tool
    ? toolFlagsOf(pi.tool).filter(([, { type }]) => type !== "json")
    : Object.entries(own).filter(([, flag]) => flag.pi);
  return { ...pi, flags: new Map(flags.map(([name, flag]) => [`--${name}`, flag])) };
};

/** What a line that starts with no verb means. */
export const DEFAULT_VERB: PiVerb = withFlags(VERBS.run.pi, VERBS.run.flags);

export const PI_VERBS: ReadonlyMap<string, PiVerb> = new Map([
  ...Object.entries<Verb>(VERBS).flatMap(([name, { pi, flags }]) =>
    pi ? [[name, withFlags(pi, flags)] as const] : [],
  ),
  ["help", withFlags({ args: "", summary: "Show this list" }, {})],
]);

/** The first word, which may be quoted, and the rest as it was typed. */
const splitFirstWord = (text: string): readonly [string, string] => {
  const [whole = "", double, single, bare] = /^\s*(?:"([^"]*)"(?!\S)|'([^']*)'(?!\S)|(\S+))\s*/.exec(text) ?? [];
  return [double ?? single ?? bare ?? "", text.slice(whole.length)];
};

const splitWords = (text: string): string[] => {
  const words: string[] = [];
  for (let rest = text.trim(); rest !== ""; ) {
    const [word, after] = splitFirstWord(rest);
    words.push(word);
    rest = after;
  }
  return words;
};

/** A line that starts with no verb is a `run`. Flags come before the task, which is passed on untouched. */
export const parseCommand = (line: string): Result.Result<Command, InvalidRequest> => {
  const [first, afterFirst] = splitFirstWord(line);
  const verb = first === "" || first === "--help" ? "help" : PI_VERBS.has(first) ? first : "run";
  const { args: form, tool, flags } = PI_VERBS.get(verb) ?? DEFAULT_VERB;
  const wrong = (message: string): Result.Result<never, InvalidRequest> => {
    const hint = `Use: /subagent ${verb} ${form}`.trim();
    return Result.fail(new InvalidRequest({ message, hint: `${hint}. "/subagent help" lists the rest.` }));
  };
  const args: Record<string, string | number | boolean | ReadonlyArray<string>> = {};
  let [target, rest] = ["", verb === "run" && first !== "run" ? line.trimStart() : afterFirst];
  while (rest !== "" && (target === "" || rest.startsWith("--"))) {
    const [word, after] = splitFirstWord(rest);
    rest = after;
    if (word === "--") {
      if (verb === "review" || verb === "fix") [args.paths, rest] = [splitWords(rest), ""];
      break;
    }
    if (!word.startsWith("--")) {
      target = word;
      continue;
    }
    const flag = flags.get(word);
    if (!flag) return wrong(`${verb} has no flag ${word}. It has: ${[...flags.keys()].join(", ") || "none"}.`);
    const name = flag.field ?? word.slice(2);
    if (!flag.value) {
      args[name] = true;
      continue;
    }
    const [value, afterValue] = splitFirstWord(rest);
    if (value === "") return wrong(`${word} needs a value.`);
    const earlier = args[name];
    const single = flag.type === "count" && /^\d+$/.test(value) ? Number(value) : value;
    args[name] = flag.isRepeatable ? [...(Array.isArray(earlier) ? earlier : []), value] : single;
    rest = afterValue;
  }

  const task = rest.trim();
  if (target === "" && /^[A-Z]/.test(form)) return wrong(`${verb} needs ${form}.`);
  if (task === "" && form.endsWith("TASK")) return wrong(`There is no task for "${target}".`);
  if ((task !== "" && !/(TASK|\[REASON\])$/.test(form)) || (target !== "" && form === ""))
    return wrong(`${verb} does not take "${task || target}".`);
  if (!tool) return Result.succeed({ ...args, verb: verb as LocalVerb, target, ...(task && { reason: task }) });
  const named = { ...(target && { [verb === "resume" ? "resume" : "agent"]: target }), ...(task && { task }) };
  return Result.succeed({ verb: "dispatch", tool, args: { ...args, ...named } });
};
