import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { codex } from "@pi-cli-subagent/adapter-codex";
import type { World } from "../make-world.ts";
import type { Recordings } from "../recording.ts";

/** Codex gives up after this many retries, where it would take five and several seconds. */
export const limitRetries = ({ home }: World, retries = 1): void =>
  appendFileSync(join(home, ".codex/config.toml"), `stream_max_retries = ${retries}\nrequest_max_retries = 0\n`);

/** What a subscription answers once it is used up. */
export const USAGE_LIMIT = {
  status: 429,
  body: { error: { type: "usage_limit_reached", plan_type: "plus", resets_at: 4_102_488_000 } },
};

export const recordings: Recordings = {
  adapter: codex,
  scenarios: {
    answer: { script: [{ text: "Reading.", shell: "cat README.md" }, "It is a sample."] },
    "failed-command": { script: [{ shell: "echo No.; exit 3" }, "It failed."] },
    "recovered-drop": { script: [{ text: "Half an", drop: true }, "The whole answer."] },
    "give-up": { script: [{ text: "Half an", drop: true }], setUp: limitRetries },
    "bad-key": { script: [{ status: 401, message: "Incorrect API key provided" }], setUp: limitRetries },
    "missing-key": { script: ["Never asked."], setUp: ({ env }) => delete env.SCRIPTED_MODEL_KEY },
    "bad-request": { script: [{ status: 400, message: "Unsupported parameter." }] },
    "rate-limit": { script: [{ status: 429 }], setUp: limitRetries },
    "usage-limit": { script: [USAGE_LIMIT] },
    "context-overflow": { script: [{ streamError: { code: "context_length_exceeded" } }] },
    "unknown-model": { script: ["Fine."], request: { model: "no-such-model" } },
    rerouted: { script: [{ text: "Fine.", headers: { "openai-model": "gpt-5.5" } }], request: { model: "gpt-6-sol" } },
    "follow-up": { resumes: ["First."], script: ["Second."] },
    "unknown-session": {
      script: ["Never asked."],
      request: { resume: { runId: "earlier", sessionId: "01900000-0000-7000-8000-000000000000" } },
    },
    cancelled: { script: [{ text: "Waiting.", shell: "sleep 600" }], cancelOn: ({ type }) => type === "tool" },
  },
};
