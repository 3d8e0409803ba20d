import { InvalidRequest } from "@pi-cli-subagent/core";
import { type ToolName, type ToolParameter, toolDefinitions } from "@pi-cli-subagent/runtime/tools";
import * as Result from "effect/Result";

/** What follows each verb, and what it does. */
export const VERBS = {
  run: ["AGENTS TASK", "Ask, read-only"],
  review: ["[AGENTS]", "Review the current change"],
  implement: ["AGENTS TASK", "Make a change in a worktree"],
  resume: ["RUN TASK", "Continue a run"],
  list: ["", "List the runs"],
  show: ["RUN", "Bring a run's answer here"],
  cancel: ["RUN", "Stop a run or a group"],
  diff: ["RUN", "Read a run's change"],
  apply: ["RUN", "Apply a change, after asking"],
  discard: ["RUN", "Drop a change, after asking"],
  doctor: ["[AGENTS]", "Check agents and guards"],
  help: ["", "Show this list"],
} as const;
export type Verb = keyof typeof VERBS;

const TOOLS = {
  run: "dispatch",
  review: "dispatch_review",
  implement: "dispatch_implement",
  // Which of the two takes it depends on the run. This one has every parameter.
  resume: "dispatch_implement",
} as const satisfies Partial<Record<Verb, ToolName>>;
type Arguments = Readonly<Record<string, string | boolean | ReadonlyArray<string>>>;

export type Command =
  | { readonly verb: "dispatch"; readonly tool: ToolName; readonly args: Arguments }
  | {
      readonly verb: Exclude<Verb, keyof typeof TOOLS>;
      readonly target: string;
      readonly includeIgnored?: ReadonlyArray<string>;
    };

export const isVerb = (word: string): word is Verb => Object.hasOwn(VERBS, word);
const dispatches = (verb: Verb): verb is keyof typeof TOOLS => Object.hasOwn(TOOLS, verb);

const INCLUDE_IGNORED: ToolParameter = {
  type: "array",
  description: "An ignored file or folder that the agent wrote; . is all but build output",
};

/** A verb's flags are its tool's parameters, less those that have a place of their own or are JSON. */
export const flagsOf = (verb: Verb): ReadonlyMap<string, ToolParameter> => {
  if (verb === "diff" || verb === "apply") return new Map([["--include-ignored", INCLUDE_IGNORED]]);
  const tool = toolDefinitions({ agents: [], allowWrite: true }).find(
    ({ name }) => dispatches(verb) && name === TOOLS[verb],
  );
  return new Map(
    Object.entries(tool?.inputSchema.properties ?? {})
      .filter(([name, { type }]) => type !== "object" && !["task", "agent", "resume"].includes(name))
      .map(([name, parameter]) => [`--${name}`, parameter]),
  );
};

/** The first word, which may be quoted, and the rest as it was typed. */
const shift = (text: string): readonly [string, string] => {
  const [whole = "", double, single, bare] = /^\s*(?:"([^"]*)"(?!\S)|'([^']*)'(?!\S)|(\S+))\s*/.exec(text) ?? [];
  return [double ?? single ?? bare ?? "", text.slice(whole.length)];
};

/** A line that starts with no verb is a `run`. Flags come before the task, which is passed on untouched. */
export const parseCommand = (line: string): Result.Result<Command, InvalidRequest> => {
  const [first, afterFirst] = shift(line);
  const verb = first === "" || first === "--help" ? "help" : isVerb(first) ? first : "run";
  const wrong = (message: string): Result.Result<never, InvalidRequest> => {
    const hint = `Use: /subagent ${verb} ${VERBS[verb][0]}`.trim();
    return Result.fail(new InvalidRequest({ message, hint: `${hint}. "/subagent help" lists the rest.` }));
  };
  const flags = flagsOf(verb);
  const args: Record<string, string | boolean | ReadonlyArray<string>> = {};
  let [target, rest] = ["", verb === "run" && first !== "run" ? line.trimStart() : afterFirst];
  while (rest !== "" && (target === "" || rest.startsWith("--"))) {
    const [word, after] = shift(rest);
    rest = after;
    if (word === "--") break;
    if (!word.startsWith("--")) {
      target = word;
      continue;
    }
    const [type, name] = [flags.get(word)?.type, word.slice(2)];
    if (!type) return wrong(`${verb} has no flag ${word}. It has: ${[...flags.keys()].join(", ") || "none"}.`);
    if (type === "boolean") {
      args[name] = true;
      continue;
    }
    const [value, afterValue] = shift(rest);
    if (value === "") return wrong(`${word} needs a value.`);
    const earlier = args[name];
    args[name] = type === "array" ? [...(Array.isArray(earlier) ? earlier : []), value] : value;
    rest = afterValue;
  }

  const [form] = VERBS[verb];
  const task = rest.trim();
  if (target === "" && /^[A-Z]/.test(form)) return wrong(`${verb} needs ${form}.`);
  if (task === "" && form.endsWith("TASK")) return wrong(`There is no task for "${target}".`);
  if ((task !== "" && !form.endsWith("TASK")) || (target !== "" && form === ""))
    return wrong(`${verb} does not take "${task || target}".`);
  const included = args["include-ignored"];
  if (!dispatches(verb))
    return Result.succeed({ verb, target, ...(Array.isArray(included) && { includeIgnored: included }) });
  const named = { ...(target && { [verb === "resume" ? "resume" : "agent"]: target }), ...(task && { task }) };
  return Result.succeed({ verb: "dispatch", tool: TOOLS[verb], args: { ...args, ...named } });
};
