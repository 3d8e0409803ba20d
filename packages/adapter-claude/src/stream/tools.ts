import type { AgentEvent } from "@pi-cli-subagent/core";
import { refusedHosts } from "@pi-cli-subagent/core/internal";
import { type Fields, objectAt } from "@pi-cli-subagent/system";
import * as Predicate from "effect/Predicate";
import { isTextBlock, isToolResult, type ToolResult, type ToolUse, type User } from "./events.ts";

export type ToolEvent = Extract<AgentEvent, { type: "tool" }>;

const KINDS = new Map<string, ToolEvent["kind"]>([
  ["Bash", "command"],
  ["Read", "read"],
  ["Grep", "read"],
  ["Glob", "read"],
  ["Edit", "edit"],
  ["Write", "edit"],
]);

/** More calls than a model makes at once. It bounds what calls that never end can take. */
const OPEN_CALLS = 1000;

const NOT_OFFERED = /^<tool_use_error>.*(No such tool available|denied by your permission settings)/;

/** The CLI adds such a line to a command's output for each connection that its proxy refused. */
const REFUSED_HOST = /^deny network-outbound (\S{1,255}):(\d{1,5}) \(host is not on the allow list\)$/gm;

/** Pairs each tool call with its result. Results come in any order. */
export class ToolCalls {
  /** The calls without a result, each `started` or, once the CLI has denied it, `refused`. */
  readonly #open = new Map<string, ToolEvent>();

  start({ id, name, input }: ToolUse): ToolEvent {
    const kind = KINDS.get(name) ?? "other";
    const event: ToolEvent = { type: "tool", id, name, kind, status: "started", input: subjectOf(objectAt(input)) };
    if (this.#open.size >= OPEN_CALLS) this.#open.delete(this.#open.keys().next().value ?? "");
    this.#open.set(id, event);
    return event;
  }

  deny(id: string): void {
    const call = this.#open.get(id);
    if (call) this.#open.set(id, { ...call, status: "refused" });
  }

  finish({ message: { content }, tool_result_meta: meta }: User): AgentEvent[] {
    if (typeof content === "string") return [];
    for (const { id, non_execution_kind: why } of meta ?? []) {
      if (id && why && why !== "interrupted" && why !== "cancelled") this.deny(id);
    }
    return content.filter(isToolResult).flatMap((result) => {
      const call = this.#open.get(result.tool_use_id);
      if (!call) return [];
      const output = outputOf(result);
      const wasRefused = call.status === "refused" || NOT_OFFERED.test(output);
      const status = !result.is_error ? "succeeded" : wasRefused ? "refused" : "failed";
      this.#open.delete(call.id);
      const ended: ToolEvent = { ...call, status, output };
      if (isNoCommand(ended)) return [{ ...ended, kind: "other" as const }];
      return [ended, ...(ended.kind === "command" ? refusedHosts(output, "network-outbound", REFUSED_HOST) : [])];
    });
  }
}

/** The CLI itself answers a Bash call that is empty or has a wrong argument, so that call shows nothing about its sandbox. */
const isNoCommand = ({ kind, status, input, output = "" }: ToolEvent): boolean =>
  kind === "command" && (input.trim() === "" || (status === "failed" && output.startsWith("<tool_use_error>")));

const subjectOf = (input: Fields): string =>
  [input.command, input.file_path, input.pattern, input.path, input.url, input.query].find(Predicate.isString) ?? "";

const outputOf = ({ content }: ToolResult): string =>
  typeof content === "string"
    ? content
    : (content ?? []).flatMap((part) => (isTextBlock(part) ? part.text : [])).join("\n");
