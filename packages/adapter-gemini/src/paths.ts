import type { PlanHost, PluginFailure, PluginLaunch } from "@pi-cli-subagent/plugin-host";

/** Every tool of Gemini's, the shell included, refuses a path with any of these. */
const REFUSED = /["\t\r\n]|\.{3}/;
/** Its file tools decode a path as if it were a URL, and then find no file. */
const DECODED = /%[0-7][\da-f]/i;

/** Throws where no tool would work, since Gemini would still answer, having read nothing. Warns where some would. */
export const checkFolder = ({ policy: { cwd }, fenced }: PlanHost): NonNullable<PluginLaunch["warnings"]> => {
  const [refused, decoded] = [REFUSED.exec(cwd)?.[0], DECODED.exec(cwd)?.[0]];
  if (refused === undefined && decoded === undefined) return [];
  const problem = `cannot work in a folder whose path holds ${JSON.stringify(refused ?? decoded)}: ${cwd}`;
  if (refused === undefined && fenced) return [{ kind: "reduced-tools", message: `Gemini's file tools ${problem}` }];
  throw {
    kind: "agent-error",
    message: `Gemini's tools ${problem}`,
    hint: "Rename or move the folder, or choose another agent.",
  } satisfies PluginFailure;
};
