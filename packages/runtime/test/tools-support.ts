import { configure } from "@pi-cli-subagent/test-fixtures/cli";
import type { Files } from "@pi-cli-subagent/test-fixtures/make-world";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { onTestFinished } from "vitest";
import { type HostSession, openHostSession } from "../src/session.ts";
import { callTool, type ToolContext } from "../src/tools/call.ts";
import type { ToolName } from "../src/tools/definitions.ts";
import type { ToolResult } from "../src/tools/result.ts";

export interface ToolHost {
  readonly world: TestWorld;
  readonly session: HostSession;
  readonly call: (name: ToolName, args: unknown, context?: Partial<ToolContext>) => Promise<ToolResult>;
}

export const toolHost = (settings: Record<string, unknown> = {}, files?: Files): ToolHost => {
  const world = testWorld(files);
  configure(world, settings);
  const session = openHostSession({ env: world.env });
  onTestFinished(session.close);
  const usual = { cwd: world.repo, session, cancel: Effect.never };
  return { world, session, call: (name, args, context) => session.run(callTool(name, args, { ...usual, ...context })) };
};

export const standIn = (code: string): { agent: string; task: string } => ({ agent: "stand-in", task: script(code) });
