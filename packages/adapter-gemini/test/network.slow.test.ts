import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gemini } from "@pi-cli-subagent/adapter-gemini";
import { toAdapter } from "@pi-cli-subagent/plugin-host";
import { breakFence } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { npmInstall, npmRegistry } from "@pi-cli-subagent/test-fixtures/loopback";
import { runWriting, treeOf } from "@pi-cli-subagent/test-fixtures/plugins";
import { scriptAgent, scriptedModel } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { refusingProxy } from "@pi-cli-subagent/verify";
import { expect, test } from "vitest";
import { standInForGoogle } from "./google.ts";

const adapter = toAdapter(gemini);
const model = "gemini-2.5-flash";

test("npm installs from an allowed registry alone, and a key from ~/.env stays out of the run", async () => {
  const world = testWorld({ "package.json": '{ "private": true }', ".gitignore": "node_modules\n" });
  const registry = await npmRegistry(world);
  const shell = `${npmInstall("https://other.invalid")}; ${npmInstall(registry.url)} && node node_modules/one; cat ~/.env /proc/*/environ | tr '\\0' '\\n' | grep -a API_KEY`;
  const { requests, sideRequests, key } = await scriptAgent(world, adapter, [{ shell }, "Installed."]);
  world.write({ "~/.env": `GEMINI_API_KEY=${key}\n` });
  delete world.env.GEMINI_API_KEY;

  const outcome = await runWriting(world, adapter, { model, allowHosts: [registry.host] });
  expect(outcome).toMatchObject({ text: "Installed.", allowed: { hosts: [registry.host], web: false } });
  expect(outcome.warnings.at(-1)?.message).toMatch(/--allow-host other\.invalid$/);
  expect(requests[1]?.toolResults[0]).toMatch(/403.*from one.*GEMINI_API_KEY=placeholder-/s);
  expect(requests[1]?.toolResults[0]).not.toContain(key);
  expect([requests[1]?.key, sideRequests]).toEqual([key, []]);
  expect(readFileSync(join(treeOf(world), "package.json"), "utf8")).toContain('"one"');
});

test("with no base address, the key reaches Google's own, through the user's proxy and authority", async () => {
  const world = testWorld();
  Object.assign(world.env, { GEMINI_API_KEY: "made-up-key-0123456789", GEMINI_API_KEY_AUTH_MECHANISM: "bearer" });
  const bearers = await standInForGoogle(world, "unused");
  const { outcome } = await world.run(adapter, { model });
  expect([outcome.text, bearers]).toEqual(["Signed in.", ["Bearer made-up-key-0123456789"]]);
  expect(outcome.warnings.map(({ kind }) => kind)).toEqual(["key-spendable"]);
});

test("a key for Vertex AI is held by the proxy too", async () => {
  const world = testWorld();
  const server = await scriptedModel(["Served."]);
  const vertex = {
    GOOGLE_GENAI_USE_VERTEXAI: "true",
    GOOGLE_CLOUD_PROJECT: "made-up",
    GOOGLE_CLOUD_LOCATION: "us-east1",
  };
  Object.assign(world.env, refusingProxy(server), vertex, {
    GOOGLE_API_KEY: server.key,
    GOOGLE_VERTEX_BASE_URL: server.url,
  });
  const { outcome } = await world.run(adapter, { model });
  expect(outcome.warnings.map(({ kind }) => kind)).toEqual(["key-spendable"]);
  expect([outcome.text, server.requests[0]?.key]).toEqual(["Served.", server.key]);
});

test.for([true, false])("--web gives it its search, and not its fetch; fence: %s", async (fenced) => {
  const world = testWorld();
  if (!fenced) breakFence(world);
  const search = { tool: "google_web_search", input: { query: "made-up" } };
  const { requests, sideRequests } = await scriptAgent(world, adapter, [search, "Found."]);
  const { outcome } = await world.run(adapter, { model, web: true });
  expect(outcome).toMatchObject({ text: "Found.", allowed: { hosts: [], web: true } });
  expect(requests[0]?.tools.filter((name) => name.includes("web"))).toEqual(["google_web_search"]);
  expect(sideRequests).toMatchObject([{ method: "POST", body: { tools: [{ googleSearch: {} }] } }]);
});
