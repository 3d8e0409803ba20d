import type * as Core from "@pi-cli-subagent/core";
import { expect, test, vi } from "vitest";
import { cleanup, stopped } from "../src/checks/lifecycle.ts";
import { chat, trialOf } from "./harness.ts";

vi.mock("@pi-cli-subagent/core", async (real) => {
  const core = await real<typeof Core>();
  const deaf: typeof core.dispatch = (request, options) =>
    core.dispatch({ ...request, timeoutMs: null }, { ...options, cancel: undefined });
  return { ...core, dispatch: deaf };
});

test("a run that ignores its deadline and its cancel turns both checks red, and does not hang verify", async () => {
  const [late, cancelled] = await Promise.all([trialOf(chat(), "deadline"), trialOf(chat(), "cancel")]);
  const hung = { status: "failed", detail: expect.stringContaining("had not ended") };
  expect([stopped(late, "timeout"), stopped(cancelled, "cancelled")]).toMatchObject([hung, hung]);
  expect(cleanup(late).status).toBe("failed");
});
