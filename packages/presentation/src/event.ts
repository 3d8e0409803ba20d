import type { RunEvent } from "@pi-cli-subagent/core";
import { oneLine } from "@pi-cli-subagent/system";

/** Some CLIs report `/bin/bash -c 'ls'` where the agent wrote `ls`. */
const SHELL_WRAPPER = /^\/(?:usr\/)?bin\/(?:ba|z)?sh -l?c (['"]?)(.*)\1$/s;

/** What the agent is doing, as one printable line; `undefined` when the event says nothing of that. */
export const describeEvent = (event: RunEvent): string | undefined => {
  if (event.type === "message") return oneLine(event.text, 200) || undefined;
  if (event.type === "notice") return oneLine(event.message, 200);
  if (event.type !== "tool" || event.status === "succeeded") return undefined;
  const what = `${event.kind === "command" ? "$" : event.name} ${event.input.slice(0, 1000).replace(SHELL_WRAPPER, "$2")}`;
  return oneLine(event.status === "started" ? what : `${event.status}: ${what}`, 200);
};
