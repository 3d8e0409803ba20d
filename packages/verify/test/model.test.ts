import { once } from "node:events";
import { request } from "node:http";
import { crc32 } from "node:zlib";
import { scriptedModel } from "@pi-cli-subagent/test-fixtures/scripted";
import * as Effect from "effect/Effect";
import { describe, expect, test, vi } from "vitest";
import { startScriptedModel } from "../src/index.ts";
import { callFor } from "../src/model/tools.ts";

const post = (url: string, body: object, headers: Record<string, string> = {}): Promise<Response> =>
  fetch(url, { method: "POST", body: JSON.stringify(body), headers });

const FORMATS = [
  {
    api: "anthropic",
    path: "/v1/messages?beta=true",
    headers: { "x-api-key": "k" },
    body: {
      model: "m",
      stream: true,
      tools: [{ name: "Bash" }],
      messages: [
        { role: "user", content: "task" },
        { role: "user", content: [{ type: "tool_result", content: [{ type: "text", text: "result" }] }] },
      ],
    },
    usage: '"input_tokens":100',
    end: "message_stop",
  },
  {
    api: "responses",
    path: "/v1/responses",
    headers: { authorization: "Bearer k" },
    body: {
      model: "m",
      stream: true,
      tools: [{ name: "functions", tools: [{ name: "Bash" }] }],
      input: [
        { role: "user", content: [{ text: "task" }] },
        { type: "function_call_output", output: "result" },
      ],
    },
    usage: '"input_tokens":140',
    end: "response.completed",
  },
  {
    api: "gemini",
    path: "/v1beta/models/m:streamGenerateContent?alt=sse",
    headers: { "x-goog-api-key": "k" },
    body: {
      tools: [{ functionDeclarations: [{ name: "Bash" }] }],
      contents: [{ role: "user", parts: [{ text: "task" }, { functionResponse: { response: { output: "result" } } }] }],
    },
    usage: '"promptTokenCount":140',
    end: "STOP",
  },
  {
    api: "chat",
    path: "/v1/chat/completions",
    headers: { authorization: "Bearer k" },
    body: {
      model: "m",
      stream: true,
      tools: [{ function: { name: "Bash" } }],
      messages: [
        { role: "user", content: "task" },
        { role: "tool", content: "result" },
      ],
    },
    usage: '"prompt_tokens":140',
    end: "[DONE]",
  },
];

describe.for(FORMATS)("in the $api format", ({ api, path, headers, body, usage, end }) => {
  test("a request is recorded in neutral terms, and a step is answered with its usage", async () => {
    const { url, requests } = await scriptedModel([{ shell: "ls -l" }]);
    const text = await (await post(url + path, body, headers)).text();
    expect(requests).toMatchObject([
      { api, path, model: "m", key: "k", tools: ["Bash"], offers: ["shell"], toolResults: ["result"], prompt: "task" },
    ]);
    for (const part of ["Bash", "ls -l", usage, end]) expect(text).toContain(part);
  });

  test("each kind of failure plays in turn, and the last step repeats", async () => {
    const { url } = await scriptedModel([
      { status: 429, message: "Slow down", headers: { "retry-after": "7" } },
      { drop: true, text: "half" },
      { streamError: { message: "Broke midway" } },
      "done",
    ]);
    const ask = (): Promise<Response> => post(url + path, body);
    const limited = await ask();
    expect([limited.status, limited.headers.get("retry-after"), (await limited.json()).error.message]).toEqual([
      429,
      "7",
      "Slow down",
    ]);
    await expect((await ask()).text()).rejects.toThrow("terminated");
    const broken = await (await ask()).text();
    expect([broken.includes("Broke midway"), broken.includes(end)]).toEqual([true, false]);
    for (const _ of [1, 2]) expect(await (await ask()).text()).toContain(end);
  });
});

const [messages, responses] = FORMATS;

test("a stalled stream does not keep the server from closing", async () => {
  const response = await Effect.runPromise(
    Effect.scoped(
      Effect.flatMap(startScriptedModel([{ stall: true }]), ({ url }) =>
        Effect.promise(() => post(url + messages.path, messages.body)),
      ),
    ),
  );
  await expect(response.text()).rejects.toThrow("terminated");
});

test("titles, token counts, upgrades and proxy requests never reach the script", async () => {
  const script = vi.fn(() => "done");
  const { url, sideRequests } = await scriptedModel(script);
  const statusOf = async (event: string, options: object): Promise<number> => {
    const [response, socket] = await once(request(url, options).end(), event);
    (socket ?? response).destroy();
    return response.statusCode;
  };
  expect([
    (await post(`${url}/v1/messages`, { messages: [] })).status,
    (await post(`${url}/v1/messages/count_tokens`, messages.body)).status,
    await statusOf("response", { headers: { connection: "upgrade", upgrade: "websocket" } }),
    await statusOf("connect", { method: "CONNECT", path: "example.invalid:443" }),
    await statusOf("response", { method: "POST", path: "http://example.invalid/v1/messages" }),
  ]).toEqual([200, 200, 426, 403, 403]);
  expect(sideRequests.map(({ method }) => method)).toEqual(["POST", "POST", "UPGRADE", "CONNECT", "POST"]);
  expect(script).not.toHaveBeenCalled();
});

test("a zstd body is read without Node's own zstd", async () => {
  const { url, requests } = await scriptedModel(["done"]);
  const json = Buffer.from(JSON.stringify(responses.body));
  // One frame of one raw block: the magic number, a one-byte size, and the block's header.
  const header = Buffer.of(
    0x28,
    0xb5,
    0x2f,
    0xfd,
    0x20,
    json.length,
    ((json.length << 3) | 1) & 255,
    json.length >> 5,
    0,
  );
  await fetch(url + responses.path, {
    method: "POST",
    headers: { "content-encoding": "zstd" },
    body: Buffer.concat([header, json]),
  });
  expect(requests[0].body).toEqual(responses.body);
});

test("Bedrock and Vertex name the model in the path, and Bedrock gets its binary stream", async () => {
  const { url, requests } = await scriptedModel(["done"]);
  const { tools } = messages.body;
  const bytes = Buffer.from(
    await (await post(`${url}/model/us.m%3A0/invoke-with-response-stream`, { tools })).arrayBuffer(),
  );
  const whole = await (await post(`${url}/v1/projects/p/publishers/anthropic/models/m@1:rawPredict`, { tools })).json();
  const length = bytes.readUInt32BE(0);
  const payload = JSON.parse(bytes.subarray(12 + bytes.readUInt32BE(4), length - 4).toString());
  expect(bytes.readUInt32BE(length - 4)).toBe(crc32(bytes.subarray(0, length - 4)));
  expect(JSON.parse(atob(payload.bytes)).type).toBe("message_start");
  expect(whole.content).toEqual([{ type: "text", text: "done" }]);
  expect(requests.map(({ model }) => model)).toEqual(["us.m:0", "m@1"]);
});

test("data goes through the CLI's tool for it, or else as JSON text", async () => {
  const { url } = await scriptedModel([{ data: { a: 1 } }]);
  const ask = async (name: string) => (await (await post(`${url}/v1/messages`, { tools: [{ name }] })).json()).content;
  expect(await ask("StructuredOutput")).toMatchObject([{ name: "StructuredOutput", input: { a: 1 } }]);
  expect(await ask("Bash")).toEqual([{ type: "text", text: '{"a":1}' }]);
});

test("a step that no tool can play is an error that says so", async () => {
  const { url } = await scriptedModel([{ shell: "ls" }]);
  const response = await post(`${url}/v1/messages`, { tools: [{ name: "Glob" }] });
  expect([response.status, (await response.json()).error.message]).toEqual([
    400,
    expect.stringContaining("no shell among the tools: Glob"),
  ]);
});

test("an action takes its argument names from the tool's schema, and falls back on the shell", () => {
  const text = { type: "string" };
  const bash = {
    name: "bash",
    parameters: { properties: { command: text, description: text }, required: ["command", "description"] },
  };
  const read = { name: "read", parameters: { properties: { filePath: text } } };
  expect(callFor({ read: "a" }, [bash, read]).input).toEqual({ filePath: "a" });
  expect(callFor({ read: "it's" }, [bash]).input).toEqual({ command: "cat -- 'it'\\''s'", description: "Scripted" });
  expect(callFor({ write: { path: "a", content: "x\ny\n" } }, [{ name: "apply_patch", parameters: {} }]).input).toBe(
    "*** Begin Patch\n*** Add File: a\n+x\n+y\n*** End Patch",
  );
});
