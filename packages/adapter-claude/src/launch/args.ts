import type { Mode, Policy, Run } from "@pi-cli-subagent/core";
import { isWithin } from "@pi-cli-subagent/system";
import { schemaArgument } from "./schema.ts";

export const PERMISSION_MODE: Record<Mode, string> = { "read-only": "dontAsk", write: "acceptEdits" };
const TOOLS: Record<Mode, string> = { "read-only": "Read,Grep,Glob,Bash", write: "Read,Grep,Glob,Bash,Edit,Write" };

/** The CLI refuses more than 10 MB of plain text. */
const TEXT_BYTES = 10_000_000;

export interface Input {
  readonly format: "text" | "stream-json";
  readonly text: string;
}

export const argsOf = (run: Run, policy: Policy, settingsFile: string, format: Input["format"]): string[] => {
  const folders = [...(policy.cwd === policy.root ? [] : [policy.root]), ...policy.addDirs].filter(
    // An added folder is writable unless denied, and one that holds the worktree cannot be. Commands still read it.
    (folder) => folder === policy.root || !policy.writable.some((path) => isWithin(folder, path)),
  );
  // Never WebFetch: the rule that lets it fetch a host opens that host to commands too.
  const search = policy.web ? ["WebSearch"] : [];
  return [
    "-p",
    ...option("--input-format", format),
    ...option("--output-format", "stream-json"),
    "--verbose",
    // They alone give output tokens before the result, and keep a long answer from looking like silence.
    "--include-partial-messages",
    // The first turns off hooks, plugins and MCP servers; only the second ignores the repository's settings.
    "--safe-mode",
    "--restricted",
    "--strict-mcp-config",
    "--disable-slash-commands",
    ...option("--permission-mode", PERMISSION_MODE[policy.mode]),
    ...option("--permission-prompts", "none"),
    ...option("--tools", [TOOLS[policy.mode], ...search].join(",")),
    // The sandbox is the guard. Without this, an ordinary loop with `$(…)` is refused.
    ...option("--allowedTools", ["Bash", ...search].join(",")),
    ...option("--settings", settingsFile),
    ...folders.flatMap((folder) => option("--add-dir", folder)),
    ...option("--model", run.model),
    ...option("--effort", run.effort),
    ...option("--max-budget-usd", run.maxCostUsd?.toString()),
    ...option("--json-schema", run.schema && schemaArgument(run.schema)),
    ...(run.resume ? ["--resume", run.resume, "--fork-session"] : []),
  ];
};

const option = (flag: string, value: string | undefined): string[] => (value === undefined ? [] : [flag, value]);

/** What goes to standard input: the prompt as it is, or JSON lines where plain text cannot say it all. */
export const inputOf = ({ prompt, images, effort }: Run): Input => {
  if (images.length === 0 && effort === undefined && Buffer.byteLength(prompt) <= TEXT_BYTES) {
    return { format: "text", text: prompt };
  }
  const content = [
    ...images.map(({ mediaType, bytes }) => ({
      type: "image",
      source: { type: "base64", media_type: mediaType, data: Buffer.from(bytes).toString("base64") },
    })),
    { type: "text", text: prompt },
  ];
  const lines = [
    // The CLI lowers or drops an effort that the model lacks, and says so only when asked.
    { type: "control_request", request_id: "settings", request: { subtype: "get_settings" } },
    { type: "user", message: { role: "user", content } },
  ];
  return { format: "stream-json", text: lines.map((line) => `${JSON.stringify(line)}\n`).join("") };
};
