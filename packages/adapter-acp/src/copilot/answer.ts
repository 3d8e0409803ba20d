import { join } from "node:path";
import type { PlanHost, PluginEvent } from "@pi-cli-subagent/plugin-host";
import { failureFromText, NO_ANSWER } from "../failure.ts";
import { object, parseJsonc, text } from "../user-files.ts";

type Finished = Extract<PluginEvent, { readonly type: "finished" }>;

const STATUS = /^(Info|Warning|Error): \S/;
/** What came before this line is sent again from its start. */
const STARTS_OVER = /^Info: Response was interrupted\b/;

/**
 * Copilot sends its own status lines as parts of the model's answer, and ends a turn that failed like one that worked.
 * This takes those lines out of the answer, and turns a last one that is an error into a failure.
 */
export async function* separateStatus(
  events: AsyncIterable<PluginEvent>,
  sessionDir: string,
  host: PlanHost,
): AsyncIterable<PluginEvent> {
  let sessionId = "";
  let parts: string[] = [];
  for await (const event of events) {
    if (event.type === "session") sessionId = event.sessionId ?? sessionId;
    if (event.type === "tool") parts = [];
    if (event.type === "delta") parts.push(event.text);

    if (event.type === "finished" && parts.some((part) => STATUS.test(part))) {
      const said = lastAnswer(await host.readFile(join(sessionDir, sessionId, "events.jsonl")));
      yield finish(event, parts, (part) => STATUS.test(part) && !said.includes(part), host.login.hint);
    } else if (event.type !== "delta" || !STATUS.test(event.text)) yield event;
  }
}

/** The model too can write "Error: ". Copilot's record of the conversation says what the model wrote. */
const lastAnswer = (record = ""): string => {
  const line = record.split("\n").findLast((line) => /^\{"type":"(assistant\.message|session\.error)"/.test(line));
  return text(object(parseJsonc(line ?? "")?.data).content) ?? "";
};

const finish = (
  event: Finished,
  parts: ReadonlyArray<string>,
  isStatus: (part: string) => boolean,
  loginHint: string | undefined,
): Finished => {
  const start = parts.findLastIndex((part) => isStatus(part) && STARTS_OVER.test(part)) + 1;
  const answer = parts
    .slice(start)
    .filter((part) => !isStatus(part))
    .join("");
  const last = parts.findLast((part) => !isStatus(part) || part.startsWith("Error: ")) ?? "";
  const error = isStatus(last) ? failureFromText(last.slice("Error: ".length), loginHint) : undefined;
  const failure = event.failure ?? error ?? (answer.trim() ? null : NO_ANSWER);
  return { ...event, failure, ...(answer && { text: answer }) };
};
