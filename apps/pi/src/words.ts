import type { ToolDetails } from "@pi-cli-subagent/runtime/apps";

/** A shared result names the `subagent` CLI, which `pi install` does not put on the PATH. */
export const forPi = (text: string, { note }: ToolDetails): string =>
  note ? text.replace(note, () => note.replaceAll("`subagent apply ", "`/subagent apply ")) : text;
