import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as V1Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as V1Transport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Outcome } from "@pi-cli-subagent/core";
import type { ReviewReport } from "@pi-cli-subagent/review";
import { built } from "@pi-cli-subagent/test-fixtures/builds";
import { configure } from "@pi-cli-subagent/test-fixtures/cli";
import { until } from "@pi-cli-subagent/test-fixtures/descendants";
import type { Files, World } from "@pi-cli-subagent/test-fixtures/make-world";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { onTestFinished } from "vitest";

export const CLIENTS = ["v1", "2025", "2026"] as const;

export const standIn = (code: string): { agent: string; task: string } => ({ agent: "stand-in", task: script(code) });

/** For the stand-in: it goes on once the test has written the file `go`. */
export const UNTIL_GO = 'while (!fs.existsSync("go")) await sleep(20);';

export const worldWith = (settings: Record<string, unknown> = {}, files?: Files): World => {
  const world = testWorld(files);
  configure(world, settings);
  return world;
};

export interface Answer extends Partial<Omit<ReviewReport, "runs">> {
  readonly runs: ReadonlyArray<Outcome>;
  readonly note?: string;
  readonly diff?: { readonly patch: string };
  readonly text: string;
  readonly isError: boolean;
}

interface CallOptions {
  readonly signal?: AbortSignal;
  readonly timeout?: number;
  readonly onprogress?: (progress: { progress: number; message?: string | undefined }) => void;
}

export interface Connection {
  readonly tools: ReadonlyArray<{
    readonly name: string;
    readonly description?: string | undefined;
    readonly outputSchema?: object | undefined;
  }>;
  /** The client checks each result against the tool's output schema. */
  readonly call: (name: string, args: object, options?: CallOptions) => Promise<Answer>;
  readonly prompts: () => Promise<ReadonlyArray<string>>;
  /** The text of a prompt. */
  readonly prompt: (name: string, args?: Record<string, string>) => Promise<string>;
  readonly close: () => Promise<void>;
}

interface ConnectOptions {
  readonly client?: (typeof CLIENTS)[number];
  readonly name?: string;
  readonly env?: Record<string, string>;
  readonly roots?: () => Promise<{ roots: Array<{ uri: string }> }>;
}

/** One of the SDK's clients, on a server of its own. */
export const connect = async (
  world: World,
  { client: kind = "2025", name = "test", env, roots }: ConnectOptions = {},
): Promise<Connection> => {
  const server = {
    command: process.execPath,
    args: [built("mcp")],
    cwd: world.repo,
    env: { ...world.env, ...env },
    stderr: "ignore" as const,
  };
  const [info, capabilities] = [{ name, version: "1" }, roots ? { roots: {} } : {}];
  const client =
    kind === "v1"
      ? new V1Client(info, { capabilities })
      : new Client(info, {
          capabilities,
          versionNegotiation: { mode: kind === "2026" ? { pin: "2026-07-28" } : "legacy" },
        });
  onTestFinished(() => client.close());
  if (client instanceof V1Client) {
    if (roots) client.setRequestHandler(ListRootsRequestSchema, roots);
    await client.connect(new V1Transport(server));
  } else {
    if (roots) client.setRequestHandler("roots/list", roots);
    await client.connect(new StdioClientTransport(server));
  }
  return {
    tools: (await client.listTools()).tools,
    prompts: async () => (await client.listPrompts()).prompts.map(({ name }) => name),
    prompt: async (name, args = {}) =>
      Object((await client.getPrompt({ name, arguments: args })).messages[0]).content.text,
    close: () => client.close(),
    call: async (name, args, options) => {
      const params = { name, arguments: { ...args } };
      const { content, structuredContent, isError } = await (client instanceof V1Client
        ? client.callTool(params, undefined, options)
        : client.callTool(params, options));
      return { ...Object(structuredContent), text: Object(content)[0].text, isError };
    },
  };
};

interface Message {
  readonly jsonrpc?: string;
  readonly id?: string | number;
  readonly method?: string;
  readonly params?: { readonly message?: string };
  readonly result?: { readonly structuredContent?: Omit<Answer, "text" | "isError">; readonly tools?: unknown[] };
  readonly error?: { readonly code: number; readonly message: string };
}

export interface RawServer {
  readonly child: ChildProcessWithoutNullStreams;
  readonly exited: Promise<number | null>;
  readonly stderr: () => string;
  /** Every line of standard output. It throws at one that is not JSON. */
  readonly messages: () => Message[];
  readonly send: (message: object) => void;
  readonly answerTo: (id: string | number) => Promise<Message>;
  readonly call: (id: number, name: string, args: object) => Promise<Message>;
}

/** A server spoken to by hand, for what no SDK would send. */
export const rawServer = (world: World, capabilities: object = {}, command: string[] = [built("mcp")]): RawServer => {
  const child = spawn(process.execPath, command, { cwd: world.repo, env: world.env });
  const exited = new Promise<number | null>((resolve) => child.once("close", resolve));
  onTestFinished(() => void child.kill("SIGKILL"));
  const [lines, errors]: [string[], string[]] = [[], []];
  createInterface({ input: child.stdout }).on("line", (line) => lines.push(line));
  child.stderr.setEncoding("utf8").on("data", (text: string) => errors.push(text));
  child.stdin.on("error", () => {});
  const messages = (): Message[] => lines.map((line) => JSON.parse(line));
  const send = (message: object): void => void child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const answerTo = async (id: string | number): Promise<Message> =>
    Object(await until(() => messages().find((message) => message.id === id && !message.method)));
  const params = { protocolVersion: "2025-06-18", capabilities, clientInfo: { name: "raw", version: "1" } };
  send({ id: "hello", method: "initialize", params });
  send({ method: "notifications/initialized" });
  const call: RawServer["call"] = (id, name, args) => {
    send({ id, method: "tools/call", params: { name, arguments: args } });
    return answerTo(id);
  };
  return { child, exited, stderr: () => errors.join(""), messages, send, answerTo, call };
};

/** Starts a call that is never expected to be answered. */
export const begin = ({ send }: RawServer, id: number, args: object): void =>
  send({ id, method: "tools/call", params: { name: "dispatch", arguments: args } });
