import type { AgentEvent } from "@pi-cli-subagent/core";
import { type Fields, objectAt, parseJson } from "@pi-cli-subagent/system";
import { nonEmptyString, stringsIn } from "../table.ts";

/** One line from the sandbox or from Codex, and nothing from the command. */
const START_ERROR =
  /^(?:bwrap|sandbox-exec|error building bubblewrap command|Failed to create unified exec process): ([^\n]+)\n?$/;
const MENTIONS_SANDBOX = /bwrap|sandbox-exec|bubblewrap/;

/** Codex reports this as any other failure. A command that names the sandbox, or its words, said them itself. */
export const neverStarted = (input: string, output: string): boolean => {
  const said = START_ERROR.exec(output)?.[1];
  return said !== undefined && !input.includes(said) && !MENTIONS_SANDBOX.test(input);
};

/** How a result shows that Codex got as far as a process, or as running the model's JavaScript. */
const SHOWS_START = /^(Process (exited|running)|Script \w+)/m;
/** Codex's own policy stopped the command. `refusals` reports that. */
const SHOWS_REFUSAL = /\b(rejected:|reject command)/;

export interface RecordedCommands {
  readonly wereTried: boolean;
  /** The commands that never started, if no other did. */
  readonly failures: ReadonlyArray<AgentEvent>;
}

/**
 * This turn's commands, from lines of the session file, or `undefined` if they are on earlier lines. Codex leaves out
 * of its stream a call that it cannot carry out, and a command that fails with words such as "Permission denied".
 */
export const recordedCommands = (lines: ReadonlyArray<string>): RecordedCommands | undefined => {
  const turnStart = lines.findLastIndex((line) => line.includes('"type":"task_started"'));
  const items = lines
    .slice(turnStart + 1)
    .filter((line) => line.includes('"call_id"'))
    .map((line) => objectAt(parseJson(line), "payload"));
  const calls = items.flatMap((call) => {
    const input = commandInput(call);
    if (input === undefined) return [];
    const results = stringsIn(items.filter((item) => item.call_id === call.call_id).map(({ output }) => output));
    return [{ id: String(call.call_id), input, results }];
  });
  if (calls.length === 0) return turnStart < 0 ? undefined : { wereTried: false, failures: [] };

  const allowed = calls.filter(({ results }) => !results.some((text) => SHOWS_REFUSAL.test(text)));
  const failures = allowed.flatMap(({ id, input, results }): ReadonlyArray<AgentEvent> => {
    const output = results.some((text) => SHOWS_START.test(text))
      ? results.map(commandOutput).find((text) => neverStarted(input, text))
      : results.at(-1);
    return output
      ? [{ type: "tool", id, name: "shell", kind: "command", status: "sandbox-failed", input, output }]
      : [];
  });
  return { wereTried: true, failures: failures.length === allowed.length ? failures : [] };
};

/** Most models reach the shell through `exec`, a tool that runs JavaScript. */
const commandInput = (call: Fields): string | undefined => {
  if (call.name === "exec_command") return nonEmptyString(call.arguments);
  const code = call.name === "exec" ? nonEmptyString(call.input) : undefined;
  return code?.includes("exec_command") ? code : undefined;
};

/** The model gets it as JSON, or after a heading. */
const commandOutput = (text: string): string =>
  nonEmptyString(objectAt(parseJson(text)).output) ?? text.replace(/^.*?\nOutput:\n/s, "");
