import type { AgentEvent } from "@pi-cli-subagent/core";
import { parseJson } from "@pi-cli-subagent/core/internal";
import { stringsIn, tableOf, textOf } from "../table.ts";

/** The sandbox's one line, and nothing from the command. */
const SANDBOX_ERROR = /^(?:bwrap|sandbox-exec|error building bubblewrap command): ([^\n]+)\n?$/;
const MENTIONS_SANDBOX = /bwrap|sandbox-exec|bubblewrap/;

/** Codex reports this as any other failure. A command that names the sandbox, or its words, said them itself. */
export const neverStarted = (input: string, output: string): boolean => {
  const said = SANDBOX_ERROR.exec(output)?.[1];
  return said !== undefined && !input.includes(said) && !MENTIONS_SANDBOX.test(input);
};

/**
 * The commands that never started, from lines of the session file. Codex leaves out of its stream a command that
 * fails with words such as "Permission denied", and those are what a sandbox says where namespaces are forbidden.
 */
export const recordedSandboxFailures = (lines: ReadonlyArray<string>): ReadonlyArray<AgentEvent> => {
  const records = lines.filter((line) => line.includes('"call_id"'));
  if (!records.some((line) => MENTIONS_SANDBOX.test(line))) return [];
  const items = records.map((line) => tableOf(tableOf(parseJson(line)).payload));
  return items.flatMap(({ call_id: id, output: result }): ReadonlyArray<AgentEvent> => {
    const call = items.find((item) => item.call_id === id && item.output === undefined);
    const input = textOf(call?.input) ?? textOf(call?.arguments);
    if (typeof id !== "string" || input === undefined) return [];
    const output = stringsIn(result)
      .map(commandOutput)
      .find((text) => neverStarted(input, text));
    return output
      ? [{ type: "tool", id, name: "shell", kind: "command", status: "sandbox-failed", input, output }]
      : [];
  });
};

/** The model gets it as JSON, or after a heading. */
const commandOutput = (text: string): string =>
  textOf(tableOf(parseJson(text)).output) ?? text.replace(/^.*?\nOutput:\n/s, "");
