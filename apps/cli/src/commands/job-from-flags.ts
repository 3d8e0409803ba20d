import { fstatSync } from "node:fs";
import { resolve } from "node:path";
import { isatty } from "node:tty";
import { type Document, InvalidRequest } from "@pi-cli-subagent/core";
import { type Flag, flagsOf, usageOf } from "@pi-cli-subagent/presentation/verbs";
import type { Job } from "@pi-cli-subagent/runtime";
import { DURATION_FORM, isLimit, readJsonFile, readText } from "@pi-cli-subagent/runtime/apps";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { CommandContext } from "./handler.ts";

/** Room for the longest task in any encoding. The limit in characters is checked later, with its own message. */
const TEXT_BYTES = 20 * 1024 * 1024;

const wrong = (message: string, hint: string): InvalidRequest => new InvalidRequest({ message, hint });
const readInput = Effect.suspend(() => readText(process.stdin, "standard input", TEXT_BYTES));

/** Paths on a command line start from the shell's folder, whatever --cwd says. */
const fromHere = (path: string): string => (/^~($|[/\\])/.test(path) ? path : resolve(path));

/** The runtime validates the job, so the fields that come from the table need no types here. */
export const jobFromFlags = Effect.fnUntraced(function* (call: CommandContext): Effect.fn.Return<Job, InvalidRequest> {
  const { command, args, paths } = call;
  const [first = ""] = args;
  const fields = yield* readFields(call);
  if (command === "review")
    return { ...fields, kind: "review", agent: args[0], paths, attach: yield* readAttachments(call) };
  if (command === "fix") return { ...fields, kind: "fix", agent: first, paths, attach: yield* readAttachments(call) };
  // No name or id has a space or a question mark, and standard input may never end.
  if (args.length === 1 && /^[^:]*(?:[^,\s]\s+[^,\s]|\?)/.test(first)) {
    const missing = command === "resume" ? "The run to resume" : "The agent";
    return yield* wrong(
      `${missing} is missing: "${oneLine(first, 40)}" looks like the task.`,
      `Usage: ${usageOf(command)}`,
    );
  }
  const task = { ...fields, task: yield* readTask(call), attach: yield* readAttachments(call) };
  if (command === "resume") return { ...task, kind: "resume", run: first };
  return { ...task, kind: command === "implement" ? "implement" : "run", agent: first };
});

const readFields = Effect.fnUntraced(function* ({
  command,
  flags,
}: CommandContext): Effect.fn.Return<object, InvalidRequest> {
  const fields: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(flags)) {
    const { field, type, turnsOff } = flagsOf(command).get(name) ?? {};
    if (field === undefined) continue;
    const read = (text: string): Effect.Effect<unknown, InvalidRequest> =>
      type ? READERS[type](text, name) : Effect.succeed(text);
    fields[field] =
      value === true ? !turnsOff : yield* Array.isArray(value) ? Effect.forEach(value, read) : read(value);
  }
  return fields;
});

const readDuration = (text: string, name: string): Effect.Effect<string, InvalidRequest> =>
  isLimit(text)
    ? Effect.succeed(text)
    : Effect.fail(wrong(`--${name} cannot be "${oneLine(text, 40)}".`, `Give ${DURATION_FORM}.`));

const readCount = (text: string, name: string): Effect.Effect<number, InvalidRequest> =>
  /^\d{1,9}$/.test(text)
    ? Effect.succeed(Number(text))
    : Effect.fail(wrong(`--${name} cannot be "${oneLine(text, 40)}".`, "Give a whole number."));

const readCost = (text: string, name: string): Effect.Effect<number | null, InvalidRequest> => {
  if (text === "off") return Effect.succeed(null);
  const cost = /^\$?\d*\.?\d+$/.test(text) ? Number(text.replace("$", "")) : 0;
  return cost > 0
    ? Effect.succeed(cost)
    : Effect.fail(
        wrong(`--${name} cannot be "${oneLine(text, 40)}".`, 'Give US dollars above zero, such as 0.50, or "off".'),
      );
};

const readTokens = (text: string, name: string): Effect.Effect<number | null, InvalidRequest> => {
  if (text === "off") return Effect.succeed(null);
  const [, whole, short, unit] = /^(?:(\d+)|(\d*\.?\d+)([km]))$/.exec(text.toLowerCase()) ?? [];
  const tokens = Math.round(Number(whole ?? `${short}e${unit === "k" ? 3 : 6}`));
  return tokens > 0 && Number.isSafeInteger(tokens)
    ? Effect.succeed(tokens)
    : Effect.fail(
        wrong(
          `--${name} cannot be "${oneLine(text, 40)}".`,
          'Give a count above zero, such as 500000, 500k or 2m, or "off".',
        ),
      );
};

const readSchema = (file: string): Effect.Effect<unknown, InvalidRequest> =>
  Effect.filterOrFail(
    readJsonFile(file),
    (schema) => schema !== undefined,
    () => wrong(`The schema ${file} is empty.`, "Put a JSON Schema in it."),
  );

const READERS: Record<
  NonNullable<Flag["type"]>,
  (text: string, name: string) => Effect.Effect<unknown, InvalidRequest>
> = {
  path: (path) => Effect.succeed(fromHere(path)),
  count: readCount,
  duration: readDuration,
  usd: readCost,
  tokens: readTokens,
  json: readSchema,
};

const readTask = ({ args: [, given], flags, terminal }: CommandContext): Effect.Effect<string, InvalidRequest> => {
  const file = flags["task-file"];
  const attachesInput = flags.attach?.includes("-") === true;
  if (file !== undefined && given !== undefined)
    return Effect.fail(wrong("The task is given twice.", "Give the argument or --task-file."));
  const source = file ?? given;
  if (source !== undefined && source !== "-") {
    if (!attachesInput && isPiped())
      terminal.err.write("subagent: standard input is ignored; `--attach -` sends it with the task.\n");
    return file === undefined ? Effect.succeed(source) : readText(file, file, TEXT_BYTES);
  }
  if (attachesInput)
    return Effect.fail(
      wrong("Standard input cannot be both the task and an attachment.", "Give the task as an argument."),
    );
  if (source === undefined && isatty(0))
    return Effect.fail(wrong("The task is missing.", "Give it in quotes, with --task-file, or on standard input."));
  return readInput;
};

const readAttachments = ({ flags }: CommandContext): Effect.Effect<ReadonlyArray<string | Document>, InvalidRequest> =>
  Effect.forEach(
    new Set(flags.attach),
    (path): Effect.Effect<string | Document, InvalidRequest> =>
      path === "-"
        ? Effect.map(readInput, (text) => ({ name: "standard input", text }))
        : Effect.succeed(fromHere(path)),
  );

const isPiped = (): boolean => {
  const input = fstatSync(0);
  return input.isFIFO() || input.isSocket() || (input.isFile() && input.size > 0);
};
