import { constants, lstat, open } from "node:fs/promises";
import { join } from "node:path";
import type { JsonLine, PlanHost } from "@pi-cli-subagent/plugin-host";
import { count, object, parseFile, text } from "./json.ts";

const MAX_BYTES = 64 * 1024 * 1024;

/** Gemini's record of a conversation, which it files under the name of the folder that it started in. */
export const findSession = async (sessionDir: string, id: string, host: PlanHost): Promise<string | undefined> => {
  for (const project of await host.listDir(sessionDir)) {
    const chats = join(sessionDir, project, "chats");
    const files = (await host.listDir(chats)).filter((name) => name.endsWith(`-${id.slice(0, 8)}.jsonl`));
    const newest = files.sort().at(-1);
    if (newest) return join(chats, newest);
  }
  return undefined;
};

/** Reads this run's counts from Gemini's record, which has them after each model request. */
export interface SessionRecord {
  /** Set once Gemini has named its conversation. */
  id?: string | undefined;
  readonly stats: () => Promise<JsonLine>;
}

export const sessionRecord = (sessionDir: string, host: PlanHost): SessionRecord => {
  const since = new Date().toISOString();
  let known: { readonly size: number | undefined; readonly stats: JsonLine } = { size: undefined, stats: {} };
  const record: SessionRecord = {
    stats: async () => {
      const path = record.id && (await findSession(sessionDir, record.id, host));
      if (!path) return {};
      const size = (await lstat(path).catch(() => undefined))?.size;
      if (size !== known.size) known = { size, stats: await recordedStats(path, since) };
      return known.stats;
    },
  };
  return record;
};

/** What a result's `stats` would have been, for a run that ended without one. Messages before `since` are not its own. */
export const recordedStats = async (path: string, since: string): Promise<JsonLine> => {
  const lines = (await readRecord(path).catch(() => "")).split("\n").filter((line) => line.includes('"tokens"'));
  // A message is written again whenever it changes.
  const messages = new Map(lines.map((line) => parseFile(line)).map((message) => [message.id, message]));
  const own = [...messages.values()].filter(({ timestamp }) => (text(timestamp) ?? "") >= since);
  const sum = (name: string): number =>
    own.reduce((total, { tokens }) => total + (count(object(tokens)[name]) ?? 0), 0);
  return {
    input_tokens: sum("input"),
    output_tokens: sum("output"),
    cached: sum("cached"),
    total_tokens: sum("total"),
  };
};

/** The agent's shell could have put a link, a pipe or anything else there. */
const readRecord = async (path: string): Promise<string> => {
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  try {
    const stats = await file.stat();
    return stats.isFile() && stats.size <= MAX_BYTES ? await file.readFile("utf8") : "";
  } finally {
    await file.close();
  }
};
