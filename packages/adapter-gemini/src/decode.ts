import type { JsonLine, Mode, PluginEvent, PluginFailure } from "@pi-cli-subagent/plugin-host";
import { count, object, text } from "./json.ts";
import { EDIT_TOOLS, READ_TOOLS } from "./settings.ts";

type Tool = Extract<PluginEvent, { type: "tool" }>;

/** Turns the lines of one `stream-json` run into events. */
export const decoder = (mode: Mode): ((line: JsonLine) => ReadonlyArray<PluginEvent>) => {
  const running = new Map<string, Tool>();
  /** Gemini reports success after it gave up on a loop or on its limit of turns. */
  let gaveUp: string | undefined;
  let hasAnswered = false;
  // In write mode a change is a result without words, if an edit or a command ran and the last tool call worked.
  let hasWorked = false;
  let lastSucceeded = false;

  return (line) => {
    switch (line.type) {
      case "init":
        // Its `model` is the one asked for, which may be an alias.
        return [{ type: "session", sessionId: text(line.session_id) }];
      case "message": {
        const content = text(line.content);
        if (line.role !== "assistant" || !content) return [];
        hasAnswered ||= content.trim() !== "";
        return [{ type: line.delta === true ? "delta" : "message", text: content }];
      }
      case "tool_use": {
        const tool = toolOf(line);
        running.set(tool.id, tool);
        hasAnswered = false;
        lastSucceeded = false;
        return [tool];
      }
      case "tool_result": {
        const tool = running.get(text(line.tool_id) ?? "") ?? toolOf(line);
        running.delete(tool.id);
        const { type, message } = object(line.error);
        const status = line.status === "success" ? "succeeded" : statusOfError(tool, type, text(message));
        lastSucceeded = status === "succeeded";
        hasWorked ||= lastSucceeded && (tool.kind === "edit" || tool.kind === "command");
        return [{ ...tool, status, output: text(message) ?? text(line.output) }];
      }
      case "error": {
        const message = text(line.message) ?? "Gemini reported an error.";
        if (line.severity === "error" || message.startsWith("Loop detected")) gaveUp = message;
        return [{ type: "notice", kind: "agent-warning", message }];
      }
      case "result": {
        const hasResult = hasAnswered || (mode === "write" && hasWorked && lastSucceeded);
        const failure = failureFromResultLine(line, gaveUp, hasResult);
        return [...statsOf(object(line.stats)), { type: "finished", failure }];
      }
      default:
        return [{ type: "unknown", name: text(line.type) ?? "(no type)" }];
    }
  };
};

const statusOfError = ({ kind }: Tool, type: unknown, message = ""): Tool["status"] => {
  if (type === "policy_violation" || (type === "tool_not_registered" && kind !== "other")) return "refused";
  // The shell itself did not start. Core fails a run in which that is true of every command.
  return type === "shell_execute_error" && /\bspawn\b/.test(message) ? "sandbox-failed" : "failed";
};

const toolOf = (line: JsonLine): Tool => {
  const name = text(line.tool_name) ?? "tool";
  const input = object(line.parameters);
  const kind = READ_TOOLS.includes(name) ? "read" : EDIT_TOOLS.includes(name) ? "edit" : "other";
  return {
    type: "tool",
    id: text(line.tool_id) ?? "",
    name,
    kind: name === "run_shell_command" ? "command" : kind,
    status: "started",
    input: text(input.command ?? input.file_path ?? input.pattern ?? input.dir_path) ?? JSON.stringify(input),
  };
};

const failureFromResultLine = (
  line: JsonLine,
  gaveUp: string | undefined,
  hasResult: boolean,
): PluginFailure | null => {
  if (line.status !== "success" && line.status !== "error") {
    const hint = "Check this version of Gemini with `subagent verify gemini`.";
    return { kind: "malformed-stream", message: "Gemini's result has no status that we know.", hint };
  }
  if (line.status === "error" || gaveUp) {
    return { kind: "agent-error", message: text(object(line.error).message) ?? gaveUp ?? "Gemini reported an error." };
  }
  // What it said before its last tool call is no answer.
  const hint = "Resume the run and ask for it.";
  return hasResult ? null : { kind: "missing-result", message: "Gemini finished without an answer.", hint };
};

export const statsOf = (stats: JsonLine): ReadonlyArray<PluginEvent> => {
  const [input, output, cached = 0] = [count(stats.input_tokens), count(stats.output_tokens), count(stats.cached)];
  // All zeros mean that no model answered.
  if (input === undefined || output === undefined || input + output === 0) return [];
  const outputOf = (model: unknown): number => count(object(model).output_tokens) ?? 0;
  // Small models also route and summarise. The one that wrote most did the work.
  const [model] = Object.entries(object(stats.models)).sort(([, a], [, b]) => outputOf(b) - outputOf(a))[0] ?? [];
  // Thinking is billed as output, and only the total has it.
  const outputTokens = Math.max(output, (count(stats.total_tokens) ?? 0) - input);
  return [
    ...(model ? [{ type: "session" as const, model }] : []),
    { type: "usage", usage: { inputTokens: Math.max(0, input - cached), cacheReadTokens: cached, outputTokens } },
  ];
};
