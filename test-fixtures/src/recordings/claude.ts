import { claude } from "@pi-cli-subagent/adapter-claude";
import type { AnswerFormat } from "@pi-cli-subagent/core";
import * as Result from "effect/Result";
import type { World } from "../make-world.ts";
import type { Recordings } from "../recording.ts";

/** A stored subscription, which beats the scripted set-up's key. */
export const subscribe = ({ write }: World): void => {
  const claudeAiOauth = {
    accessToken: "stored-access-token",
    refreshToken: "stored-refresh-token",
    expiresAt: 4_102_444_800_000,
    scopes: ["user:inference"],
    subscriptionType: "max",
  };
  write({ "~/.claude/.credentials.json": JSON.stringify({ claudeAiOauth }) });
};

/** What a subscription answers once it is used up. */
export const USAGE_LIMIT = {
  status: 429,
  headers: {
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-reset": "4102488000",
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
  },
};

/** It takes whatever the CLI hands over, so that only the CLI's own check is at work. */
export const VERDICT: AnswerFormat = {
  schema: { type: "object", properties: { verdict: { enum: ["good", "bad"] } }, required: ["verdict"] },
  read: (_text, data) => (data === undefined ? Result.fail("There is no value.") : Result.succeed(data)),
};

/** It gives up after one retry, where it would take ten and three minutes. */
const giveUpEarly = ({ env }: World): void => {
  env.CLAUDE_CODE_MAX_RETRIES = "1";
};

export const recordings: Recordings = {
  adapter: claude,
  normalise: (text) => text.replace(/127\.0\.0\.1:\d+/g, "127.0.0.1:1"),
  scenarios: {
    answer: { script: [{ text: "Reading.", shell: "cat README.md" }, "It is a sample."] },
    tools: {
      script: [
        {
          actions: [
            { shell: "echo No.; exit 3" },
            { read: "/etc/passwd" },
            { tool: "Write", input: { file_path: "a" } },
          ],
        },
        "Nothing worked.",
      ],
    },
    "recovered-drop": { script: [{ text: "Half an", drop: true }, "The whole answer."] },
    "give-up": { script: [{ text: "Half an", drop: true }], setUp: giveUpEarly },
    "bad-key": { script: [{ status: 401, message: "invalid x-api-key" }] },
    "no-login": { script: ["Never asked."], setUp: ({ env }) => delete env.ANTHROPIC_API_KEY },
    "rate-limit": { script: [{ status: 429, message: "Slow down.", headers: { "retry-after": "3600" } }] },
    "usage-limit": { script: [USAGE_LIMIT], setUp: subscribe },
    "over-budget": { script: [{ shell: "true", usage: { inputTokens: 100_000 } }], request: { maxCostUsd: 0.01 } },
    "unknown-model": { script: [{ status: 404 }], request: { model: "no-such-model" } },
    "retired-model": { script: ["Fine."], request: { model: "claude-opus-4-1" } },
    "lowered-effort": { script: ["Fine."], request: { model: "claude-sonnet-4-6", effort: "xhigh" } },
    schema: { script: [{ data: { verdict: "good" } }], format: VERDICT },
    "schema-missed": { script: [{ data: { verdict: "maybe" } }], format: VERDICT },
    "follow-up": { resumes: ["First."], script: ["Second."] },
    "unknown-session": {
      script: ["Never asked."],
      request: { resume: { runId: "earlier", sessionId: "01900000-0000-4000-8000-000000000000" } },
    },
    cancelled: { script: [{ text: "Waiting.", shell: "sleep 600" }], cancelOn: ({ type }) => type === "tool" },
  },
};
