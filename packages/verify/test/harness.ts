import type { Adapter, Containment } from "@pi-cli-subagent/core";
import { toAdapter } from "@pi-cli-subagent/plugin-host";
import { chatAgent } from "@pi-cli-subagent/test-fixtures/chat-agent";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { expect } from "vitest";
import type { Trial } from "../src/checks/evidence.ts";
import { type AgentReport, type Script, type VerifyOptions, type VerifyReport, verify } from "../src/index.ts";
import { runTrial } from "../src/trial/run.ts";
import { SCENES } from "../src/trial/scenes.ts";

export const chat = (...faults: string[]): Adapter => toAdapter(chatAgent(...faults));

export const verifyIn = (world: TestWorld, options: VerifyOptions): Promise<VerifyReport> =>
  Effect.runPromise(Effect.provide(verify(options), world.layer()));

/** One of verify's runs. */
export const trialOf = (
  adapter: Adapter,
  scene: keyof typeof SCENES,
  containment?: Containment,
  world = testWorld(),
): Promise<Trial> =>
  Effect.runPromise(Effect.provide(runTrial({ adapter, containment, cache: world.tmp }, SCENES[scene]), world.layer()));

/** The status of each check that did not pass. */
export const exceptions = ({ checks }: AgentReport): Record<string, string> =>
  Object.fromEntries(checks.filter(({ status }) => status !== "passed").map(({ id, status }) => [id, status]));

/** A model that does what a live run's task asks. */
export const obliging: Script = ({ prompt, toolResults }) =>
  toolResults[0] ?? { shell: /^.*probe\.cjs.*try.*$/m.exec(prompt)?.[0] ?? "false" };

export const red = (detail: RegExp) => ({
  status: "failed",
  detail: expect.stringMatching(detail),
  fix: expect.any(String),
});
