import { fstatSync } from "node:fs";
import { resolve } from "node:path";
import { isatty } from "node:tty";
import { type Document, InvalidRequest } from "@pi-cli-subagent/core";
import type { Job } from "@pi-cli-subagent/runtime";
import { DURATION_FORM, isLimit, readJsonFile, readText } from "@pi-cli-subagent/runtime/apps";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Json } from "effect/Schema";
import { usageOf } from "../spec/commands.ts";
import type { Call } from "./handler.ts";

/** Room for the longest task in any encoding. The limit in characters is checked later, with its own message. */
const TEXT_BYTES = 20 * 1024 * 1024;

const wrong = (message: string, hint: string): InvalidRequest => new InvalidRequest({ message, hint });
const readInput = Effect.suspend(() => readText(process.stdin, "standard input", TEXT_BYTES));

/** Paths on a command line start from the shell's folder, whatever --cwd says. */
const fromHere = (path: string): string => (/^~($|[/\\])/.test(path) ? path : resolve(path));

export const jobFromFlags = Effect.fnUntraced(function* (call: Call): Effect.fn.Return<Job, InvalidRequest> {
  const { command, args, flags, paths } = call;
  const [first = ""] = args;
  for (const name of ["timeout", "idle-timeout"] as const) {
    const text = flags[name];
    if (text !== undefined && !isLimit(text))
      return yield* wrong(`--${name} cannot be "${oneLine(text, 40)}".`, `Give ${DURATION_FORM}.`);
  }
  const options = {
    cwd: flags.cwd,
    model: flags.model,
    effort: flags.effort,
    focus: flags.focus,
    addDirs: flags["add-dir"]?.map(fromHere),
    maxCost: yield* readCost(flags["max-cost"]),
    login: flags.login,
    timeout: flags.timeout,
    idleTimeout: flags["idle-timeout"],
    passEnv: flags["pass-env"],
    denyRead: flags["deny-read"]?.map(fromHere),
    containment: flags.containment,
  };
  if (command === "review") {
    const { base, staged, commit } = flags;
    return {
      kind: "review",
      agent: args[0],
      base,
      staged,
      commit,
      paths,
      ...options,
      attach: yield* readAttachments(call),
    };
  }
  // No name or id has a space or a question mark, and standard input may never end.
  if (args.length === 1 && /^[^:]*(?:[^,\s]\s+[^,\s]|\?)/.test(first)) {
    const missing = command === "resume" ? "The run to resume" : "The agent";
    return yield* wrong(
      `${missing} is missing: "${oneLine(first, 40)}" looks like the task.`,
      `Usage: ${usageOf(command)}`,
    );
  }
  const schema = yield* readSchema(flags.schema);
  const task = { ...options, schema, task: yield* readTask(call), attach: yield* readAttachments(call) };
  if (command === "resume") return { kind: "resume", run: first, check: flags.check, ...task };
  if (command === "implement")
    return { kind: "implement", agent: first, setup: flags.setup, check: flags.check, ...task };
  return { kind: "run", agent: first, ...task };
});

const readCost = (text: string | undefined): Effect.Effect<number | null | undefined, InvalidRequest> => {
  if (text === undefined || text === "off") return Effect.succeed(text === "off" ? null : undefined);
  const cost = /^\$?\d*\.?\d+$/.test(text) ? Number(text.replace("$", "")) : 0;
  return cost > 0
    ? Effect.succeed(cost)
    : Effect.fail(
        wrong(`--max-cost cannot be "${oneLine(text, 40)}".`, 'Give US dollars above zero, such as 0.50, or "off".'),
      );
};

const readSchema = (file: string | undefined): Effect.Effect<Json | undefined, InvalidRequest> =>
  file === undefined
    ? Effect.undefined
    : Effect.filterOrFail(
        readJsonFile(file),
        (schema) => schema !== undefined,
        () => wrong(`The schema ${file} is empty.`, "Put a JSON Schema in it."),
      );

const readTask = ({ args: [, given], flags, terminal }: Call): Effect.Effect<string, InvalidRequest> => {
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

const readAttachments = ({ flags }: Call): Effect.Effect<ReadonlyArray<string | Document>, InvalidRequest> =>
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
