import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { refusingProxy, type Script, type ScriptedModel } from "@pi-cli-subagent/verify";
import { onTestFinished, vi } from "vitest";
import { built } from "./builds.ts";
import type { World } from "./make-world.ts";
import { scriptedModel } from "./scripted.ts";

const NOTHING = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };

/** Gives Pi a scripted model that uses no tokens, so that Pi's totals hold the dispatched runs alone. */
export const scriptPi = async (world: World, script: Script): Promise<ScriptedModel> => {
  const model = await scriptedModel(async (request, turn) => {
    const step =
      typeof script === "function" ? await script(request, turn) : (script[Math.min(turn, script.length - 1)] ?? "");
    return { usage: NOTHING, ...(typeof step === "string" ? { text: step } : step) };
  });
  const provider = { baseUrl: `${model.url}/v1`, api: "openai-completions", apiKey: model.key, models: [{ id: "pi" }] };
  world.write({
    "~/.pi/agent/models.json": JSON.stringify({ providers: { scripted: provider } }),
    "~/.pi/agent/settings.json": JSON.stringify({
      defaultProvider: "scripted",
      defaultModel: "pi",
      quietStartup: true,
    }),
  });
  Object.assign(world.env, refusingProxy(model), { PI_OFFLINE: "1", PI_TELEMETRY: "0" });
  return model;
};

/** Waits until `look` gives something. The limit only ends a hang. */
export const until = <A>(look: () => A | Promise<A>) => vi.waitUntil(look, { timeout: 100_000, interval: 50 });

export interface PiMessage {
  readonly role: string;
  readonly customType?: string;
  readonly content: string | ReadonlyArray<{ readonly text?: string }>;
  readonly details?: unknown;
  readonly isError?: boolean;
}

/** One line of Pi's RPC output, as far as tests read it. */
export interface PiEvent {
  readonly type: string;
  readonly id?: string;
  readonly method?: string;
  readonly message?: PiMessage | string;
  readonly [field: string]: unknown;
}

export interface Totals {
  readonly tokens: Readonly<Record<"input" | "output" | "cacheRead" | "cacheWrite", number>>;
  readonly cost: number;
  readonly sessionFile: string;
}

export interface Pi {
  readonly process: ChildProcessWithoutNullStreams;
  readonly events: ReadonlyArray<PiEvent>;
  readonly send: (command: object) => void;
  /** Sends an RPC command, and gives the data of its response. */
  readonly ask: <A>(command: object) => Promise<A>;
  /** Returns once Pi has taken the prompt, or has run the command. */
  readonly type: (message: string) => Promise<unknown>;
  /** Returns once the model has finished. */
  readonly prompt: (message?: string) => Promise<void>;
  readonly settled: (times: number) => Promise<unknown>;
  /** The messages of this process that have this role or custom type. */
  readonly messages: (kind: string) => PiMessage[];
  readonly requests: (method: string) => PiEvent[];
  readonly totals: () => Promise<Totals>;
  /** Closes standard input, and waits for the exit. */
  readonly quit: () => Promise<unknown>;
  readonly exited: Promise<{ readonly code: number | null; readonly stdout: string; readonly stderr: string }>;
}

/** The real Pi with our built extension, in RPC mode unless `args` say otherwise. It is killed if it outlasts the test. */
export const startPi = (world: World, args: ReadonlyArray<string> = []): Pi => {
  const isRpc = !args.includes("-p");
  const child = spawn("pi", [...(isRpc ? ["--mode", "rpc"] : []), "-e", built("pi"), ...args], {
    cwd: world.repo,
    env: world.env,
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.on("error", () => {});
  if (!isRpc) child.stdin.end();
  const events: PiEvent[] = [];
  let [stdout, stderr, pending, asked] = ["", "", "", 0];
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr += text;
  });
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    stdout += text;
    const lines = (pending + text).split("\n");
    pending = lines.pop() ?? "";
    // A line that is not JSON throws here, and so fails the test.
    if (isRpc) events.push(...lines.map((line): PiEvent => JSON.parse(line)));
  });
  const exited: Pi["exited"] = new Promise((resolve) =>
    child.once("close", (code) => resolve({ code, stdout, stderr })),
  );

  const seen = <A>(look: () => A) =>
    until(() => {
      const error = events.find(({ type }) => type === "extension_error");
      if (error) throw new Error(`The extension failed: ${JSON.stringify(error)}`);
      if (!look() && child.exitCode !== null) throw new Error(`Pi exited: ${stderr}`);
      return look();
    });
  const send = (command: object): void => void child.stdin.write(`${JSON.stringify(command)}\n`);
  const ask = async <A>(command: object): Promise<A> => {
    const id = `test-${++asked}`;
    send({ ...command, id });
    const response = await seen(() => events.find((event) => event.type === "response" && event.id === id));
    if (!response.success) throw new Error(`Pi refused: ${JSON.stringify(response)}`);
    return response.data as A;
  };
  const settles = (): number => events.filter(({ type }) => type === "agent_settled").length;
  const settled = (times: number): Promise<unknown> => seen(() => settles() >= times);
  const type = (message: string): Promise<unknown> => ask({ type: "prompt", message });
  return {
    process: child,
    events,
    send,
    ask,
    type,
    settled,
    exited,
    prompt: async (message = "Go.") => {
      const before = settles();
      await type(message);
      await settled(before + 1);
    },
    messages: (kind) =>
      events.flatMap(({ type, message }) =>
        type === "message_end" && typeof message === "object" && [message.role, message.customType].includes(kind)
          ? [message]
          : [],
      ),
    requests: (method) => events.filter((event) => event.type === "extension_ui_request" && event.method === method),
    totals: () => ask({ type: "get_session_stats" }),
    quit: () => {
      child.stdin.end();
      return exited;
    },
  };
};

export const textOf = ({ content }: Pick<PiMessage, "content"> = { content: "" }): string =>
  typeof content === "string" ? content : content.map(({ text }) => text ?? "").join("");
