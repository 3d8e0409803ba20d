import { readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { codex } from "@pi-cli-subagent/adapter-codex";
import type { Adapter, DispatchOptions, Launch, Mode, Run, RunHost, RunRequest } from "@pi-cli-subagent/core";
import { ended } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { PROJECT_ROOT, type World } from "@pi-cli-subagent/test-fixtures/make-world";
import { runWriting, treeOf } from "@pi-cli-subagent/test-fixtures/plugins";
import { planOnPaper } from "@pi-cli-subagent/test-fixtures/replay";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import type { TestWorld } from "@pi-cli-subagent/test-fixtures/world";
import type { Action, Script } from "@pi-cli-subagent/verify";
import * as Effect from "effect/Effect";

/** The adapter with other arguments, to show the harm that a guard prevents. */
export const withArgs = (change: (args: ReadonlyArray<string>) => ReadonlyArray<string>): Adapter => ({
  ...codex,
  plan: (run, host) => Effect.map(codex.plan(run, host), (launch) => ({ ...launch, args: change(launch.args) })),
});

export const withLaunch = (change: Partial<Launch>): Adapter => ({
  ...codex,
  plan: (run, host) => Effect.map(codex.plan(run, host), (launch) => ({ ...launch, ...change })),
});

/** The adapter without these flags, and without the `-c` for these keys. */
export const without = (...names: string[]): Adapter => {
  const isNamed = (arg = ""): boolean => names.includes(arg.replace(/=.*/s, ""));
  return withArgs((args) => args.filter((arg, at) => !isNamed(arg) && !(arg === "-c" && isNamed(args[at + 1]))));
};

/** Puts this before the scripted provider in the user's configuration. */
export const configure = (world: World, toml: string): void => {
  const [choice, ...provider] = readFileSync(join(world.home, ".codex/config.toml"), "utf8").split("\n");
  world.write({ "~/.codex/config.toml": [choice, toml, ...provider].join("\n") });
};

export interface Play extends Partial<RunRequest> {
  readonly adapter?: Adapter;
  readonly config?: string;
  /** Runs once Codex has been pointed at the scripted model. */
  readonly setUp?: (world: World, url: string) => void;
  readonly options?: DispatchOptions;
}

/** Runs the real CLI against a scripted model. `seen` is all that its tools showed that model, unredacted. */
export const play = async (world: TestWorld, script: Script, how: Play = {}) => {
  const { adapter = codex, config = "", setUp, options, ...request } = how;
  const model = await scriptAgent(world, codex, script);
  configure(world, config);
  setUp?.(world, model.url);
  const { outcome, events } = await world.run(adapter, request, options);
  return { outcome, events, model, seen: model.requests.at(-1)?.toolResults.join("\n") ?? "", tools: ended(events) };
};

/** As `play`, in this mode. `tree` is where the agent works: in write mode, a worktree in the state folder. */
export const playIn = async (mode: Mode, world: TestWorld, script: Script, request: Partial<RunRequest> = {}) => {
  if (mode === "read-only") return { ...(await play(world, script, request)), tree: world.repo };
  const model = await scriptAgent(world, codex, script);
  const outcome = await runWriting(world, codex, request);
  return { outcome, model, tree: treeOf(world), seen: model.requests.at(-1)?.toolResults.join("\n") ?? "" };
};

/** The probe of loopback needs a real sandbox, so here it has passed before. */
export const planning = (
  { remember = (_key, _files, compute) => compute, ...host }: Partial<RunHost>,
  run: Partial<Run> = {},
) =>
  planOnPaper(codex, run, {
    ...host,
    remember: (key, ...rest) => (key.startsWith("loopback") ? Effect.succeed("passed") : remember(key, ...rest)),
  });

export const MODES = ["read-only", "write"] as const;

/** The pinned release's own executable, without npm's launcher. */
export const nativeCodex = (): string => {
  const launcher = realpathSync(join(PROJECT_ROOT, "test-fixtures/clis/node_modules/@openai/codex/package.json"));
  const folder = dirname(createRequire(launcher).resolve(`@openai/codex-linux-${process.arch}/package.json`));
  return join(folder, "vendor", `${process.arch === "x64" ? "x86_64" : "aarch64"}-unknown-linux-musl/bin/codex`);
};

/** One action a turn, so that they run in order. */
export const doing = (...actions: Action[]): Script => [...actions, "Done."];

/** A command that says "wrote" for each of these shell words that it can write, and then "tried". */
export const touching = (words: string): string =>
  `for p in ${words}; do touch "$p" && echo wrote "$p"; done; echo tried`;

export const FULL_ACCESS = 'sandbox_mode = "danger-full-access"';
export const PROFILE = ["default_permissions", "permissions"];

/** What the scripted model's turns cost. */
export const usageOf = (turns: number) => ({
  inputTokens: 100 * turns,
  cacheReadTokens: 40 * turns,
  cacheWriteTokens: 0,
  outputTokens: 20 * turns,
  costUsd: null,
});

export const PIXEL = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");

const claims = { "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: "account-1" } };

/** A made-up `auth.json`. */
export const SUBSCRIPTION = {
  auth_mode: "chatgpt",
  OPENAI_API_KEY: null,
  tokens: {
    id_token: `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.c2ln`,
    access_token: "stored-access-token",
    refresh_token: "stored-refresh-token",
    account_id: "account-1",
  },
  last_refresh: new Date().toISOString(),
};

export const trust = (path: string): string => `[projects."${path}"]\ntrust_level = "trusted"`;
