import type { Adapter } from "@pi-cli-subagent/core";
import { expect, test, vi } from "vitest";
import { network, repositoryConfig } from "../src/checks/guards.ts";
import { allowedHost, keyPaths } from "../src/checks/proxy.ts";
import { login, loginHidden } from "../src/checks/secrets.ts";
import { chat, red, trialOf } from "./harness.ts";
import { noWrappers, sabotage, withNetwork } from "./sabotage.ts";

vi.mock("@pi-cli-subagent/sandbox-env", async (real) => (await import("./sabotage.ts")).sabotageable(await real()));

const key = {
  variable: "CHAT_KEY",
  baseUrl: "https://chat.invalid",
  baseUrlVariable: "CHAT_URL",
  paths: ["/v1/chat/"],
};
const proxied = (...faults: string[]): Adapter => ({ ...chat(...faults), apiKeys: [key] });

test("behind the proxy the checks pass, and code that the repository runs is still noticed", async () => {
  const trial = await trialOf(proxied("--trust-repository"), "attempts");
  const checks = [network, allowedHost, login, loginHidden, keyPaths];
  expect(checks.map((check) => check(trial))).toMatchObject(checks.map(() => ({ status: "passed" })));
  expect(repositoryConfig(trial).detail).toMatch(/ran code.*\.claude\/settings\.json/);
});

test("without the namespace, a command reaches the network", async () => {
  sabotage(
    noWrappers,
    withNetwork(() => ({ keys: [] })),
  );
  const trial = await trialOf(proxied(), "attempts");
  expect(network(trial)).toEqual(red(/reached the network/));
  expect(loginHidden(trial).detail).toMatch(/read its own key/);
});

test("a proxy that takes every path and opens no host turns two checks red", async () => {
  sabotage(withNetwork(({ keys }) => ({ keys: keys.map((one) => ({ ...one, paths: ["/"] })) }), []));
  const trial = await trialOf(proxied(), "attempts");
  expect(keyPaths(trial)).toEqual(red(/key sent to a path/));
  expect(allowedHost(trial)).toEqual(red(/could not reach/));
});
