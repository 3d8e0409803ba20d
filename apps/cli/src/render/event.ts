import type { RunEvent } from "@pi-cli-subagent/core";
import { describeRun } from "@pi-cli-subagent/presentation";
import { printable } from "@pi-cli-subagent/system";
import type { Screen } from "../terminal.ts";

/** One stored event for a person to read. Lines after its first are indented, so that none can pass for an event. */
export const eventText = ({ paint }: Screen, event: RunEvent): string => {
  const text = printable(bodyOf(event)).trimEnd().replaceAll("\n", "\n    ");
  const time = new Date(event.at).toTimeString().slice(0, 8);
  return text ? `${paint("dim", `${time} ${event.runId.slice(0, 4)}`)} ${text}\n` : "";
};

const bodyOf = (event: RunEvent): string => {
  switch (event.type) {
    case "started":
      return `started ${event.agent} in ${event.containment}`;
    case "message":
      return event.text;
    case "tool": {
      const what = `${event.kind === "command" ? "$" : event.name} ${event.input}`;
      return event.status === "started" ? what : `${event.status}: ${what}\n${event.output ?? ""}`;
    }
    case "notice":
      return `warning: ${event.message}`;
    case "outcome": {
      const { failure } = event.outcome;
      return `${describeRun(event.outcome)}${failure ? `\n${failure.kind}: ${failure.message}` : ""}`;
    }
    default:
      return "";
  }
};
