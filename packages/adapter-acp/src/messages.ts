import type { PluginEvent } from "@pi-cli-subagent/plugin-host";
import { z } from "zod";

/** What we read of the agent's messages. The SDK types its answers but does not check them. */

/** A detail of another type counts as absent. */
const maybe = <Type extends z.ZodType>(type: Type) => type.optional().catch(undefined);
const Text = maybe(z.string());
const Count = z.int().nonnegative();
const Offered = maybe(z.object({}));

export const Initialized = z.object({
  protocolVersion: z.number(),
  agentInfo: maybe(z.object({ version: Text })),
  agentCapabilities: maybe(
    z.object({
      loadSession: maybe(z.boolean()),
      promptCapabilities: maybe(z.object({ image: maybe(z.boolean()) })),
      sessionCapabilities: maybe(z.object({ resume: Offered, fork: Offered, additionalDirectories: Offered })),
    }),
  ),
});
export type Initialized = z.infer<typeof Initialized>;

export const Session = z.object({
  sessionId: Text,
  configOptions: maybe(z.array(z.object({ id: z.string(), category: Text, currentValue: Text }))),
  /** How agents offered models before `configOptions`. */
  models: maybe(z.object({ currentModelId: Text })),
});
export type Session = z.infer<typeof Session>;

export const Answer = z.object({
  stopReason: z.string(),
  usage: maybe(
    z.object({
      inputTokens: Count,
      outputTokens: Count,
      totalTokens: maybe(Count),
      thoughtTokens: maybe(Count),
      cachedReadTokens: maybe(Count),
      cachedWriteTokens: maybe(Count),
    }),
  ),
});
export type Answer = z.infer<typeof Answer>;

/** Agents differ on whether input includes the cache, and output the thinking. The total tells which. */
export const usageOf = (usage: NonNullable<Answer["usage"]>): Extract<PluginEvent, { type: "usage" }>["usage"] => {
  const { inputTokens, outputTokens, totalTokens, thoughtTokens = 0, cachedReadTokens, cachedWriteTokens } = usage;
  const cached = (cachedReadTokens ?? 0) + (cachedWriteTokens ?? 0);
  const beyond = totalTokens === undefined ? cached + thoughtTokens : totalTokens - inputTokens - outputTokens;
  const isCacheApart = beyond === cached + thoughtTokens || beyond === cached || inputTokens < cached;
  const isThoughtApart = beyond - (isCacheApart ? cached : 0) >= thoughtTokens;
  return {
    inputTokens: isCacheApart ? inputTokens : inputTokens - cached,
    cacheReadTokens: cachedReadTokens,
    cacheWriteTokens: cachedWriteTokens,
    outputTokens: outputTokens + (isThoughtApart ? thoughtTokens : 0),
  };
};

const Block = z.object({ text: Text });

export const ToolCall = z.object({
  toolCallId: z.string(),
  title: Text,
  name: Text,
  kind: Text,
  status: Text,
  rawInput: maybe(z.object({ command: Text })),
  locations: maybe(z.array(z.object({ path: Text }))),
  content: maybe(z.array(z.object({ content: maybe(Block) }))),
});
export type ToolCall = z.infer<typeof ToolCall>;

export const Notification = z.object({
  sessionId: z.string(),
  update: z.looseObject({ sessionUpdate: z.string() }),
});

export const Chunk = z.object({ content: Block, messageId: Text });
export const Cost = z.object({ cost: z.object({ amount: z.number().nonnegative(), currency: z.literal("USD") }) });
export const Notice = z.object({ title: z.string(), description: Text, severity: Text });
