import type { Outcome, Workspace } from "@pi-cli-subagent/core";

export const outcome = (fields: Partial<Outcome> = {}): Outcome => ({
  version: 1,
  id: "0123456789ab",
  groupId: "ba9876543210",
  resumedFrom: null,
  agent: "codex",
  agentVersion: null,
  sessionId: null,
  cwd: "/repo",
  title: "Why?",
  mode: "read-only",
  status: "succeeded",
  text: "Because.",
  data: null,
  failure: null,
  warnings: [],
  model: { requested: "gpt-5", reported: "gpt-5.5" },
  effort: { requested: null, reported: null },
  usage: { inputTokens: 12_300, cacheReadTokens: 40_000, cacheWriteTokens: 0, outputTokens: 840, costUsd: 0.25 },
  containment: "pid-namespace",
  guards: { writes: [], secretFiles: [], network: [] },
  workspace: null,
  startedAt: "2026-01-01T00:00:00.000Z",
  durationMs: 31_000,
  ...fields,
});

export const changed = (path: string, check: Workspace["check"] = null): Partial<Outcome> => ({
  mode: "write",
  workspace: { path: "/worktree", base: "abc", files: [{ path, change: "added" }], check },
});
