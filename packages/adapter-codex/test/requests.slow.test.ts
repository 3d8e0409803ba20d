import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { answerFormat } from "@pi-cli-subagent/runs";
import { WORLDS } from "@pi-cli-subagent/test-fixtures/guard-tools";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { describe, expect, onTestFinished, test } from "vitest";
import { doing, nativeCodex, PIXEL, play, SUBSCRIPTION } from "./support.ts";

describe("the login that reaches the provider", () => {
  const builtIn = (world: World, url: string) =>
    world.write({ "~/.codex/config.toml": `openai_base_url = "${url}/v1"\nchatgpt_base_url = "${url}"` });

  test("is OPENAI_API_KEY where that is all there is", async () => {
    const world = testWorld();
    world.env.OPENAI_API_KEY = "sk-ambient-key";
    const { outcome, model } = await play(world, ["Done."], { setUp: builtIn });
    expect(outcome.status).toBe("succeeded");
    expect(model.requests[0]?.key).toBe("sk-ambient-key");
  });

  test.each([
    ["auto", SUBSCRIPTION.tokens.access_token],
    ["api-key", "sk-ambient-key"],
  ] as const)("with a subscription and a key, is the right one for --login %s", async (login, key) => {
    const world = testWorld();
    world.env.CODEX_API_KEY = "sk-ambient-key";
    const stored = JSON.stringify(SUBSCRIPTION);
    world.write({ "~/.codex/auth.json": stored });
    const { outcome, model } = await play(world, ({ key }) => `You sent ${key}`, { setUp: builtIn, login });
    expect(model.requests[0]?.key).toBe(key);
    expect(outcome.text).toBe("You sent [redacted]");
    expect(readFileSync(join(world.home, ".codex/auth.json"), "utf8")).toBe(stored);
  });

  test("is a refreshed token once the old one is stale, and that is saved in the user's own file", async () => {
    const world = testWorld();
    const issuer = createServer((_request, response) => {
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ access_token: "fresh-access", refresh_token: "fresh-refresh" }));
    });
    await once(issuer.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void issuer.close());
    const env = { CODEX_REFRESH_TOKEN_URL_OVERRIDE: `http://127.0.0.1:${(issuer.address() as AddressInfo).port}` };
    world.write({ "~/.codex/auth.json": JSON.stringify({ ...SUBSCRIPTION, last_refresh: "2020-01-01T00:00:00Z" }) });
    const { model } = await play(world, ["Done."], { setUp: builtIn, adapter: { ...codex, env } });
    expect(model.requests[0]?.key).toBe("fresh-access");
    expect(readFileSync(join(world.home, ".codex/auth.json"), "utf8")).toContain("fresh-refresh");
  });

  test("comes from a key helper, with headers from variables, under a CODEX_HOME that is a link", async () => {
    const world = testWorld();
    const setUp = (_world: World, url: string) => {
      world.write({
        "~/dotfiles/config.toml": [
          'model_provider = "gateway"\nmodel = "gpt-5.5"\n[model_providers.gateway]\nname = "Gateway"',
          `base_url = "${url}/v1"\nenv_http_headers = { "x-team" = "TEAM" }`,
          'auth = { command = "/bin/echo", args = ["helper-sentinel"] }',
        ].join("\n"),
      });
      symlinkSync(join(world.home, "dotfiles"), join(world.home, "codex"));
      Object.assign(world.env, { CODEX_HOME: join(world.home, "codex"), TEAM: "header-sentinel" });
    };
    const { model, seen } = await play(world, doing({ shell: "env; cat ~/codex/config.toml; echo tried" }), { setUp });
    expect(model.requests[0]).toMatchObject({
      key: "helper-sentinel",
      model: "gpt-5.5",
      headers: { "x-team": "header-sentinel" },
    });
    expect(seen).toContain("tried");
    expect(seen).not.toContain("sentinel");
  });

  test("is AWS's for Bedrock, whose commands see neither it nor ~/.aws", async () => {
    const world = testWorld();
    Object.assign(world.env, {
      AWS_BEARER_TOKEN_BEDROCK: "bedrock-sentinel",
      AWS_REGION: "us-east-1",
      AWS_EC2_METADATA_DISABLED: "true",
    });
    const setUp = (_world: World, url: string) =>
      world.write({
        "~/.aws/credentials": "# file-sentinel",
        "~/.codex/config.toml": `model_provider = "amazon-bedrock"\n[model_providers.amazon-bedrock]\nbase_url = "${url}/v1"`,
      });
    const { model, seen } = await play(world, doing({ shell: "env; cat ~/.aws/credentials; echo tried" }), { setUp });
    expect(model.requests[0]?.key).toBe("bedrock-sentinel");
    expect(seen).toContain("tried");
    expect(seen).not.toContain("sentinel");
  });
});

describe.each(WORLDS)("%s", (_name, makeWorld) => {
  test("Codex installed under its own home, working in a folder there, runs commands that cannot read the rest", async () => {
    const world = makeWorld();
    const program = join(world.home, ".codex/packages/standalone/codex");
    mkdirSync(dirname(program), { recursive: true });
    cpSync(nativeCodex(), program);
    const cwd = join(world.home, ".codex/worktrees/one");
    world.git("worktree", "add", "-q", cwd);
    world.write({ "~/.codex/history.jsonl": "file-sentinel", [join(cwd, ".env")]: "file-sentinel" });
    const script = doing({ shell: "cat README.md .env ~/.codex/history.jsonl; true" });
    const { seen } = await play(world, script, { adapter: { ...codex, command: [program] }, model: "gpt-5.5", cwd });
    expect(seen).toContain("# Sample");
    expect(seen).not.toContain("file-sentinel");
  });

  test("an image reaches the model, in a follow-up too", async () => {
    const world = makeWorld({ "a,b.gif": PIXEL });
    const images = ({ body }: { body: object }) => JSON.stringify(body).match(/data:image/g)?.length;
    const first = await play(world, ["A pixel."], { attach: ["a,b.gif"] });
    expect(first.model.requests.map(images)).toEqual([1]);
    const resume = { runId: first.outcome.id, sessionId: first.outcome.sessionId ?? "" };
    expect((await play(world, ["Another."], { attach: ["a,b.gif"], resume })).model.requests.map(images)).toEqual([2]);
  });
});

test("a task of a million characters arrives whole", async () => {
  const task = `${"é".repeat(999_997)}end`;
  const { model } = await play(testWorld(), ["Done."], { task });
  expect(model.requests[0]?.prompt.includes(task)).toBe(true);
});

describe("a model and an effort", () => {
  test.each([
    [{ model: "gpt-5.5", effort: "high" }, "high", []],
    [
      { model: "gpt-5.5", effort: "hihg" },
      "hihg",
      [{ kind: "effort", message: expect.stringContaining('mean "high"') }],
    ],
    [{ model: "gpt-5.5", effort: "max" }, "max", [{ kind: "effort" }]],
    [{ model: "gpt-5.5", effort: "ultra" }, "xhigh", [{ kind: "effort" }]],
    [{ model: "no-such-model", effort: "low" }, "low", [{ kind: "model" }]],
  ])("%j is sent as %s, with a warning where that is in doubt", async (request, effort, warnings) => {
    const { outcome, model } = await play(testWorld(), ["Done."], request);
    expect(model.requests[0]?.body).toMatchObject({ model: request.model, reasoning: { effort } });
    expect(outcome).toMatchObject({ warnings, model: { reported: null }, effort: { reported: null } });
  });
});

test("a schema goes out in strict form, and the answer comes back in the user's", async () => {
  const schema = {
    type: "array",
    items: { $ref: "#/$defs/finding" },
    $defs: {
      finding: {
        type: "object",
        properties: { file: { type: "string" }, line: { type: "integer" } },
        required: ["file"],
      },
    },
  };
  const format = await Effect.runPromise(answerFormat(schema));
  const [wrapper = ""] = Object.keys(format.schema.properties ?? {});
  const data = {
    [wrapper]: [
      { file: "a.ts", line: null },
      { file: "b.ts", line: 2 },
    ],
  };
  const { outcome, model } = await play(testWorld(), [{ data }], { options: { format } });
  expect(model.requests[0]?.body).toMatchObject({
    text: { format: { strict: true, schema: { additionalProperties: false } } },
  });
  expect(outcome.data).toEqual([{ file: "a.ts" }, { file: "b.ts", line: 2 }]);
});
