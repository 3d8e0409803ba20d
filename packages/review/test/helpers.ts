import { join } from "node:path";
import type { Outcome } from "@pi-cli-subagent/core";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import { newId } from "@pi-cli-subagent/system";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";
import * as Effect from "effect/Effect";
import type { Answer } from "../src/findings/answer.ts";
import { buildReport, planReview, type ReviewOptions, type ReviewSubject } from "../src/index.ts";

const planning = (world: World, options: Partial<ReviewOptions>) =>
  Effect.provide(
    planReview({ cwd: world.repo, snapshotDir: join(world.root, "snapshots", newId()), ...options }),
    sandboxLayer({ env: world.env }),
  );

export const plan = (world: World, options: Partial<ReviewOptions> = {}) => Effect.runPromise(planning(world, options));

export const refusal = (world: World, options: Partial<ReviewOptions>) =>
  Effect.runPromise(Effect.flip(planning(world, options)));

export const report = (world: World, subject: ReviewSubject, outcomes: ReadonlyArray<Outcome>) =>
  Effect.runPromise(Effect.provide(buildReport(subject, outcomes), sandboxLayer({ env: world.env })));

export const changes = ({ files }: ReviewSubject): string[] => files.map(({ change, path }) => `${change} ${path}`);

export const outcome = (agent: string, parts: Partial<Outcome>): Outcome => ({
  version: 1,
  id: newId(),
  groupId: "group",
  resumedFrom: null,
  agent,
  agentVersion: null,
  sessionId: null,
  cwd: "/repo",
  title: "Review",
  mode: "read-only",
  status: "succeeded",
  text: "",
  data: null,
  failure: null,
  warnings: [],
  model: { requested: null, reported: null },
  effort: { requested: null, reported: null },
  usage: { inputTokens: 1000, cacheReadTokens: 200, cacheWriteTokens: null, outputTokens: 34, costUsd: 0.12 },
  containment: null,
  guards: { writes: [], secretFiles: [], network: [] },
  workspace: null,
  startedAt: "2026-01-01T00:00:00.000Z",
  durationMs: 4200,
  ...parts,
});

export type Given = Partial<Answer["findings"][number]>;

export const answered = (agent: string, findings: Given[], summary = ""): Outcome => {
  const usual = { file: "a.js", line: 3, severity: "high", title: "Off-by-one in the loop", detail: "" };
  return outcome(agent, { data: { summary, findings: findings.map((given) => ({ ...usual, ...given })) } });
};

export const failed = (agent: string, message = "The key was rejected."): Outcome =>
  outcome(agent, { status: "failed", failure: { kind: "auth", message, hint: "Log in again." } });

export const numbered = (count: number): string => Array.from({ length: count }, (_, at) => `row ${at + 1}\n`).join("");
