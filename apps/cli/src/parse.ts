import { parseArgs } from "node:util";
import { InvalidRequest } from "@pi-cli-subagent/core";
import {
  FLAGS,
  type FlagName,
  type FlagValues,
  flagsOf,
  isVerb,
  usageOf,
  VERBS,
  type VerbName,
} from "@pi-cli-subagent/presentation/verbs";
import { didYouMean, oneLine } from "@pi-cli-subagent/system";
import * as Result from "effect/Result";

export interface Invocation {
  readonly command: VerbName;
  readonly args: ReadonlyArray<string>;
  /** What followed `--`, for `review`, `fix` and `hook`. */
  readonly paths: ReadonlyArray<string>;
  readonly flags: FlagValues;
}

export type Parsed = Invocation | { readonly command: "help"; readonly topic: VerbName | undefined };

type OptionToken = Extract<NonNullable<ReturnType<typeof parseArgs>["tokens"]>[number], { kind: "option" }>;

const OPTIONS = Object.fromEntries(
  Object.entries(FLAGS).map(([name, { value, short }]) => [
    name,
    { type: value ? "string" : "boolean", ...(short ? { short } : {}) } as const,
  ]),
);
const CLASHES: ReadonlyArray<readonly [FlagName, FlagName]> = [
  ["background", "events"],
  ["background", "fail-on"],
  ["background", "format"],
  ["events", "format"],
  ["all", "limit"],
];

/** No flag has a space in its name, so "- first, do this" is text. No argument can hold this mark. */
const TEXT_MARK = "\0";
const mark = (arg: string): string => (/^-[^=]*\s/.test(arg) ? TEXT_MARK + arg : arg);
const unmark = (arg: string): string => arg.replace(TEXT_MARK, "");

const wrong = (message: string, hint: string): Result.Result<never, InvalidRequest> =>
  Result.fail(new InvalidRequest({ message, hint }));

export const parse = (argv: ReadonlyArray<string>): Result.Result<Parsed, InvalidRequest> =>
  Result.gen(function* () {
    const { tokens } = parseArgs({ args: argv.map(mark), options: OPTIONS, strict: false, tokens: true });
    const words = tokens.filter((token) => token.kind === "positional");
    const options = tokens.filter((token) => token.kind === "option");
    const [command, topic] = words.map(({ value }) => unmark(value));
    if (command === "help" || options.some(({ name }) => name === "help")) {
      return { command: "help", topic: [command, topic].find(isVerb) } as const;
    }
    if (!isVerb(command)) {
      const names = Object.keys(VERBS);
      const message =
        command === undefined ? "No command was given." : `There is no command "${oneLine(command, 40)}".`;
      return yield* wrong(
        message,
        `${didYouMean(command ?? "?".repeat(9), names)}The commands are: ${names.join(", ")}. See \`subagent --help\`.`,
      );
    }

    const flags: Record<string, string | string[] | true> = {};
    for (const option of options) {
      const { name, value } = yield* readFlag(command, option);
      const earlier = flags[name];
      flags[name] = Array.isArray(earlier) && Array.isArray(value) ? [...earlier, ...value] : value;
    }
    // A flag that is part of the job, as a fix's --fail-on is, goes to the background with it.
    const clash = CLASHES.find((pair) => pair.every((name) => name in flags && !flagsOf(command).get(name)?.field));
    if (clash) {
      const later =
        clash[0] === "background" ? ` Give it to \`subagent ${clash[1] === "events" ? "logs" : "wait"}\` later.` : "";
      return yield* wrong(`--${clash[0]} and --${clash[1]} do not go together.`, `Leave out --${clash[1]}.${later}`);
    }
    if (flags.json && (flags.format ?? "json") !== "json")
      return yield* wrong("--json means --format json.", "Give only one of the two.");

    const dashes = VERBS[command].args.some((arg) => arg.startsWith("[--"))
      ? tokens.find(({ kind }) => kind === "option-terminator")?.index
      : undefined;
    const between = (from: number, to: number): string[] =>
      words.slice(1).flatMap(({ index, value }) => (index > from && index < to ? [unmark(value)] : []));
    const args = between(-1, dashes ?? argv.length);
    yield* command === "hook" ? checkHook(args) : checkCount(command, args);
    return { command, args, paths: between(dashes ?? argv.length, argv.length), flags };
  });

const readFlag = (
  command: VerbName,
  token: OptionToken,
): Result.Result<{ readonly name: string; readonly value: string | string[] | true }, InvalidRequest> => {
  const { name } = token;
  const known = flagsOf(command);
  const flag = known.get(name);
  if (flag === undefined) {
    const near = didYouMean(
      token.rawName,
      [...known.keys()].map((other) => `--${other}`),
    );
    return wrong(
      `\`subagent ${command}\` has no flag ${oneLine(token.rawName, 40)}.`,
      `${near}See \`subagent ${command} --help\`.`,
    );
  }
  if (!flag.value)
    return token.value === undefined
      ? Result.succeed({ name, value: true })
      : wrong(`--${name} takes no value.`, `Write --${name} alone.`);
  if (!token.value || (!token.inlineValue && token.value.startsWith("--"))) {
    return wrong(
      `--${name} needs a value.`,
      `Write --${name} ${flag.value}, or --${name}=${flag.value} for one that starts with dashes.`,
    );
  }
  const value = unmark(token.value);
  if (flag.choices && !flag.choices.includes(value)) {
    return wrong(
      `--${name} cannot be "${oneLine(value, 40)}".`,
      `${didYouMean(value, flag.choices)}It can be: ${flag.choices.join(", ")}.`,
    );
  }
  return Result.succeed({ name, value: flag.isRepeatable ? [value] : value });
};

const checkCount = (command: VerbName, args: ReadonlyArray<string>): Result.Result<void, InvalidRequest> => {
  const slots: ReadonlyArray<string> = VERBS[command].args.filter((slot: string) => !slot.includes("--"));
  const usage = `Usage: ${usageOf(command)}`;
  const missing = slots.slice(args.length).find((slot) => !slot.startsWith("["));
  if (missing) return wrong(`${missing.replace("…", "")} is missing.`, usage);
  const extra = args[slots.length];
  if (extra === undefined || slots.at(-1)?.endsWith("…")) return Result.void;
  const text = slots.find((slot) => slot === "[TASK]" || slot === "[REASON]");
  return wrong(
    `"${oneLine(extra, 40)}" is one argument too many.`,
    text ? `Put the ${text.slice(1, -1).toLowerCase()} in quotes. ${usage}` : usage,
  );
};

export const HOOKS = ["pre-commit", "pre-push", "stop"] as const;

const checkHook = (args: ReadonlyArray<string>): Result.Result<void, InvalidRequest> => {
  const [name] = args;
  if (name !== undefined && !HOOKS.some((hook) => hook === name)) {
    const hint = `${didYouMean(name, HOOKS)}The hooks are: ${HOOKS.join(", ")}.`;
    return wrong(`There is no hook "${oneLine(name, 40)}".`, hint);
  }
  // Git gives pre-push two arguments, which come last.
  return checkCount("hook", name === "pre-push" && args.length > 2 ? args.slice(0, -2) : args);
};

/** The hook that a command line was meant to call, even if it cannot be parsed. `undefined` for another command. */
export const hookIn = (argv: ReadonlyArray<string>): (typeof HOOKS)[number] | "unknown" | undefined => {
  const { positionals, values } = parseArgs({ args: [...argv], options: OPTIONS, strict: false });
  const [command] = positionals;
  const isHook = isVerb(command) ? command === "hook" : argv.includes("hook") || "host" in values;
  if (!isHook) return undefined;
  // A flag that lacks its value has taken the next word, so every word is looked at.
  const [name] = [...positionals, ...argv].flatMap((word) => HOOKS.filter((hook) => hook === word));
  return name ?? "unknown";
};
