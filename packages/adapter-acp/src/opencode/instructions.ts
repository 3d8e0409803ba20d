import { dirname, join, resolve, sep } from "node:path";
import type { PlanHost, PluginEvent } from "@pi-cli-subagent/plugin-host";
import { withParents } from "../folders.ts";

const NAMES = ["AGENTS.md", "CONTEXT.md"];

/**
 * With any file that it reads, OpenCode loads the instructions in the folders between that file and the working
 * folder. Nothing switches that off, so the first such file gets a warning.
 */
export async function* reportInstructions(
  events: AsyncIterable<PluginEvent>,
  host: PlanHost,
): AsyncIterable<PluginEvent> {
  const { cwd } = host.policy;
  const seen = new Set<string>();
  let hasWarned = false;
  for await (const event of events) {
    yield event;
    if (hasWarned || event.type !== "tool" || event.kind !== "read" || !event.input) continue;
    for (const folder of withParents(dirname(resolve(cwd, event.input)))) {
      if (hasWarned || !folder.startsWith(cwd + sep) || seen.has(folder)) continue;
      seen.add(folder);
      const name = (await host.listDir(folder)).find((entry) => NAMES.includes(entry));
      if (name === undefined) continue;
      hasWarned = true;
      const message = `OpenCode follows ${join(folder, name)} as it is now, and has no switch for it: a change to it can steer this answer.`;
      yield { type: "notice", kind: "repository-instructions", message };
    }
  }
}
