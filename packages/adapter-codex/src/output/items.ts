import type { AgentEvent } from "@pi-cli-subagent/core";
import { refusedHosts } from "@pi-cli-subagent/core/internal";
import { type Fields, objectAt, parseJson } from "@pi-cli-subagent/system";
import { nonEmptyString, stringsIn } from "../table.ts";
import { type Command, isAgentMessage, isCommand, isError, isFileChange } from "./events.ts";
import { neverStarted } from "./sandbox.ts";

type ToolStatus = Extract<AgentEvent, { type: "tool" }>["status"];

const REROUTED = /^model rerouted: \S+ -> (\S+)/;
const OVERRULED = /`(approval_policy|permission_profile|default_permissions|sandbox_mode|web_search\w*)` is disallowed/;
/** Codex kills the command, and ends its output with this. */
const REFUSED_HOST = /^Network access to "([^"\n]{1,255})" was blocked: domain is not on the allowlist/gm;

/** Codex's own tools, which it offers with or without a server, and reports as calls to one. */
const RESOURCE_TOOLS = ["list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource"];

/** One item, at its start or at its end. `undefined` for an item that is not known or not in its known shape. */
export const decodeItem = (
  item: Fields,
  isDone: boolean,
  maySearch: boolean,
): ReadonlyArray<AgentEvent> | undefined => {
  switch (item.type) {
    case "command_execution":
      return isCommand(item)
        ? [command(item, isDone), ...refusedHosts(item.aggregated_output ?? "", "Network access", REFUSED_HOST)]
        : undefined;
    case "agent_message":
      if (!isDone) return [];
      return isAgentMessage(item) ? [{ type: "message", text: item.text }] : undefined;
    case "file_change": {
      if (!isFileChange(item)) return undefined;
      const input = item.changes.map(({ path }) => path).join(", ");
      const status = isDone ? statusOf(item.status) : "started";
      return [{ type: "tool", id: item.id, name: "apply_patch", kind: "edit", status, input }];
    }
    case "error":
      return isError(item) ? warning(item.message) : undefined;
    case "mcp_tool_call":
      return RESOURCE_TOOLS.includes(String(item.tool)) && !reachedServer(item)
        ? []
        : [breach(`Codex called the MCP server "${nonEmptyString(item.server) ?? ""}", which should have been off.`)];
    case "web_search":
      return [maySearch ? search(item, isDone) : breach("Codex searched the web, which should have been off.")];
    case "collab_tool_call":
      return [breach("Codex used a sub-agent, which should have been off.")];
    case "reasoning":
    case "todo_list":
      return [];
    default:
      return undefined;
  }
};

/** With no server on, a resource tool lists nothing under Codex's own name. A call that names a server has no item. */
const reachedServer = ({ server, result }: Fields): boolean =>
  server !== "codex" || stringsIn(objectAt(result).content).some((text) => stringsIn(parseJson(text)).length > 0);

const statusOf = (status: string): ToolStatus =>
  status === "completed" ? "succeeded" : status === "declined" ? "refused" : "failed";

const command = (item: Command, isDone: boolean): AgentEvent => {
  const { id, command: input, aggregated_output: output = "" } = item;
  if (!isDone) return { type: "tool", id, name: "shell", kind: "command", status: "started", input };
  const status = item.status === "failed" && neverStarted(input, output) ? "sandbox-failed" : statusOf(item.status);
  return { type: "tool", id, name: "shell", kind: "command", status, input, output };
};

const search = ({ id, query, status }: Fields, isDone: boolean): AgentEvent => ({
  type: "tool",
  id: String(id),
  name: "web_search",
  kind: "other",
  status: isDone ? statusOf(nonEmptyString(status) ?? "completed") : "started",
  input: nonEmptyString(query) ?? "",
});

const warning = (message: string): ReadonlyArray<AgentEvent> => {
  if (OVERRULED.test(message)) return [breach(`An administrator's requirements overrule a guard: ${message}`)];
  const model = REROUTED.exec(message)?.[1];
  const kind = model !== undefined || message.startsWith("Model metadata") ? "model" : "agent-warning";
  return [{ type: "notice", kind, message }, ...(model === undefined ? [] : [{ type: "session" as const, model }])];
};

const breach = (message: string): AgentEvent => ({
  type: "abort",
  failure: {
    kind: "guard-unavailable",
    message,
    hint: "Look for the cause in Codex's managed configuration, and run `subagent verify codex`.",
  },
});
