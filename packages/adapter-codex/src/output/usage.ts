import { closeSync, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { join } from "node:path";
import type { AgentEvent } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { parseJson } from "../table.ts";
import { isUsageRecord, type Tokens } from "./events.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const BLOCK_BYTES = 256 * 1024;
/** Longer than any usage record, so that each lies whole in one block. */
const OVERLAP_BYTES = 16 * 1024;

export const usageEvent = (tokens: Tokens): AgentEvent => {
  const { input_tokens: input = null, output_tokens: outputTokens = null } = tokens;
  const { cached_input_tokens: cacheReadTokens = null, cache_write_input_tokens: cacheWriteTokens = null } = tokens;
  const inputTokens = input === null ? null : Math.max(0, input - (cacheReadTokens ?? 0) - (cacheWriteTokens ?? 0));
  return { type: "usage", usage: { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens, costUsd: null } };
};

/**
 * The turn's usage from Codex's session file. The stream has none for a turn that did not complete, and for a
 * follow-up only the total of the whole conversation.
 */
export const recordedUsage = (codexHome: string, threadId: string): Effect.Effect<Tokens | undefined> =>
  Effect.gen(function* () {
    const path = yield* findSessionFile(codexHome, threadId);
    if (path === undefined) return undefined;
    const file = yield* Effect.acquireRelease(
      Effect.try(() => openSync(path, "r")),
      (descriptor) => Effect.sync(() => closeSync(descriptor)),
    );
    // From the end, since the file holds every command's output and can be of any size.
    const block = Buffer.allocUnsafe(BLOCK_BYTES + OVERLAP_BYTES);
    for (let end = fstatSync(file).size; end > 0; end -= BLOCK_BYTES) {
      const length = yield* Effect.try(() => readSync(file, block, 0, block.length, Math.max(0, end - BLOCK_BYTES)));
      const record = block
        .toString("utf8", 0, length)
        .split("\n")
        .filter((line) => line.includes('"token_usage_record"'))
        .map(parseJson)
        .findLast(isUsageRecord);
      if (record) return record.payload.thread_id === threadId ? record.payload.turn_token_usage : undefined;
      yield* Effect.yieldNow;
    }
    return undefined;
  }).pipe(
    Effect.scoped,
    Effect.orElseSucceed(() => undefined),
  );

/** A thread's id starts with its time, and its file lies under that date in Codex's time zone. */
const findSessionFile = Effect.fnUntraced(function* (
  codexHome: string,
  threadId: string,
): Effect.fn.Return<string | undefined> {
  const startedAt = Number.parseInt(threadId.replace("-", "").slice(0, 12), 16);
  if (!(startedAt >= 0)) return undefined;
  for (const offset of [0, -DAY_MS, DAY_MS]) {
    const folder = join(codexHome, "sessions", ...new Date(startedAt + offset).toISOString().slice(0, 10).split("-"));
    const names = yield* Effect.orElseSucceed(
      Effect.try(() => readdirSync(folder)),
      () => [],
    );
    const name = names.find((one) => one.endsWith(`-${threadId}.jsonl`));
    if (name !== undefined) return join(folder, name);
  }
  return undefined;
});
