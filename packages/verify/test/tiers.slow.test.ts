import { codex } from "@pi-cli-subagent/adapter-codex";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, test } from "vitest";
import { chat, exceptions, verifyIn } from "./harness.ts";

test.for([
  { adapter: codex, containment: "subreaper" },
  { adapter: chat(), containment: "process-group" },
] as const)("$adapter.name is verified under $containment", async ({ adapter, containment }) => {
  const [agent] = (await verifyIn(testWorld(), { adapters: [adapter], containment })).agents;
  expect(agent, JSON.stringify(exceptions(agent))).toMatchObject({ status: "verified", containment });
});
