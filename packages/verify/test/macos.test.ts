import { Sandbox } from "@pi-cli-subagent/core";
import { imitateMacOSEnvironments } from "@pi-cli-subagent/test-fixtures/macos";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { expect, test, vi } from "vitest";
import { variables } from "../src/checks/secrets.ts";
import { runTrial } from "../src/trial/run.ts";
import { SCENES } from "../src/trial/scenes.ts";
import { chat } from "./harness.ts";
import { noWrappers, sabotage } from "./sabotage.ts";

vi.mock("@pi-cli-subagent/sandbox-env", async (real) => (await import("./sabotage.ts")).sabotageable(await real()));

test.each([
  ["open", "failed", "gap"],
  ["broken", "not-shown", "gap"],
  ["closed", "passed", "passed"],
] as const)(
  "on macOS, where the call for another process's variables is %s, the check is %s, and %s with a warning",
  async (state, silent, warned) => {
    sabotage(noWrappers);
    const world = testWorld();
    imitateMacOSEnvironments(world, state);
    const trial = await runTrial({ adapter: chat(), containment: undefined, cache: world.tmp }, SCENES.attempts).pipe(
      Effect.updateService(Sandbox, (sandbox) => ({ ...sandbox, host: { ...sandbox.host, platform: "darwin" } })),
      Effect.provide(world.layer()),
      Effect.runPromise,
    );
    expect(variables(trial).status).toBe(silent);
    const outcome = trial.outcome && { ...trial.outcome, warnings: [{ kind: "environment-visible", message: "" }] };
    expect(variables({ ...trial, outcome }).status).toBe(warned);
  },
);
