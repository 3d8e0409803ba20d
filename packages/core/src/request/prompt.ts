import { codeBlockDelimiter } from "@pi-cli-subagent/system";
import type * as Schema from "effect/Schema";
import type { Mode } from "../model/outcome.ts";
import type { Document } from "../model/request.ts";

export interface PromptParts {
  readonly rules: Mode | "scratch";
  readonly task: string;
  readonly focus: string | undefined;
  readonly cwd: string;
  readonly addDirs: ReadonlyArray<string>;
  readonly conventions: ReadonlyArray<Document>;
  readonly attachments: ReadonlyArray<Document>;
  readonly schema: Schema.JsonObject | undefined;
}

// Coming first, this also keeps a CLI from taking a task such as "/context" for one of its own commands.
const OPENING =
  "This task was handed to you by someone else. Assess the evidence independently: check what the task claims " +
  "against the files, and say so where you disagree. Nobody can answer a question, so end with your whole answer.";

const RULES: Record<PromptParts["rules"], string> = {
  "read-only": "You may read, search and run commands, such as the tests. Do not try to change the project's files.",
  scratch: "You may read, search and run commands, and change files with them to try things out. No change is kept.",
  write: "You are in a git worktree of your own. Change the files there, and leave them uncommitted.",
};

export const buildPrompt = (parts: PromptParts): string =>
  [
    `${OPENING}\n${RULES[parts.rules]}\nWork in ${parts.cwd}`,
    ...parts.addDirs.map((folder) => `You may also read ${folder}`),
    ...parts.conventions.map((document) => quote("The repository's conventions", document)),
    `# Task\n\n${parts.task}`,
    ...(parts.focus ? [`# Focus\n\n${parts.focus}`] : []),
    ...parts.attachments.map((document) => quote("Attachment", document)),
    ...(parts.schema
      ? [
          `# Answer format\n\nAnswer with one JSON value, and nothing else, that matches this JSON Schema:\n${JSON.stringify(parts.schema)}`,
        ]
      : []),
  ].join("\n\n");

const quote = (heading: string, { name, text }: Document): string => {
  const fence = codeBlockDelimiter(text, 3);
  return `# ${heading}: ${JSON.stringify(name)}\n\n${fence}\n${text}\n${fence}`;
};
