import { configure } from "@pi-cli-subagent/test-fixtures/cli";
import type { Files } from "@pi-cli-subagent/test-fixtures/make-world";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import * as ManagedRuntime from "effect/ManagedRuntime";
import { onTestFinished } from "vitest";
import { Subagent } from "../src/service.ts";
import { callTool, type ToolContext } from "../src/tools/call.ts";
import type { ToolName } from "../src/tools/definitions.ts";
import type { ToolResult } from "../src/tools/result.ts";

export interface ToolHost {
  readonly world: TestWorld;
  readonly runtime: ManagedRuntime.ManagedRuntime<Subagent, never>;
  readonly call: (name: ToolName, args: unknown, context?: Partial<ToolContext>) => Promise<ToolResult>;
}

export const toolHost = (settings: Record<string, unknown> = {}, files?: Files): ToolHost => {
  const world = testWorld(files);
  configure(world, settings);
  const runtime = ManagedRuntime.make(Subagent.layer({ env: world.env }));
  onTestFinished(() => runtime.dispose());
  const usual = { cwd: world.repo, scope: runtime.scope, cancel: Effect.never };
  return {
    world,
    runtime,
    call: (name, args, context) => runtime.runPromise(callTool(name, args, { ...usual, ...context })),
  };
};

export const standIn = (code: string): { agent: string; task: string } => ({ agent: "stand-in", task: script(code) });
