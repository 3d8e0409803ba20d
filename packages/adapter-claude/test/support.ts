import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import type { Adapter, DispatchOptions, Launch, RunRequest } from "@pi-cli-subagent/core";
import { ended } from "@pi-cli-subagent/test-fixtures/guard-tools";
import type { Files } from "@pi-cli-subagent/test-fixtures/make-world";
import { dispatchWriting } from "@pi-cli-subagent/test-fixtures/plugins";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import type { TestWorld } from "@pi-cli-subagent/test-fixtures/world";
import type { Action, Script } from "@pi-cli-subagent/verify";
import * as Effect from "effect/Effect";

// biome-ignore lint/suspicious/noExplicitAny: a twin reaches into the CLI's settings wherever it must
export type Settings = Record<string, any>;

export interface Removal {
  readonly flags?: ReadonlyArray<string>;
  readonly env?: ReadonlyArray<string>;
  readonly settings?: (settings: Settings) => unknown;
  readonly launch?: (launch: Launch) => Partial<Launch>;
}

/** The adapter with a guard taken away, to show the harm that it prevents. */
export const without = ({ flags = [], env = [], settings, launch }: Removal): Adapter => ({
  ...claude,
  plan: (run, host) => {
    const writeFile: typeof host.writeFile = (name, content) => {
      if (name !== "settings.json") return host.writeFile(name, content);
      const value = JSON.parse(String(content));
      settings?.(value);
      return host.writeFile(name, JSON.stringify(value));
    };
    return Effect.map(claude.plan(run, { ...host, writeFile }), (whole) => {
      const rest = {
        ...whole,
        args: whole.args.filter((arg) => !flags.includes(arg)),
        env: Object.fromEntries(Object.entries(whole.env ?? {}).filter(([name]) => !env.includes(name))),
      };
      return { ...rest, ...launch?.(rest) };
    });
  },
});

/** Runs the real CLI against a scripted model. `seen` is all that its tools showed that model, unredacted. */
export const play = async (world: TestWorld, script: Script, request: Partial<RunRequest> = {}, adapter = claude) => {
  const model = await scriptAgent(world, claude, script);
  const { outcome, events } = await world.run(adapter, request);
  return { outcome, events, model, seen: model.requests.at(-1)?.toolResults.join("\n") ?? "", tools: ended(events) };
};

export const doing = (...actions: Action[]): Script => [{ actions }, "Done."];

export const userSettings = (settings: object): Files => ({ "~/.claude/settings.json": JSON.stringify(settings) });

export const inWorktree = (world: TestWorld, path = join(world.root, "worktree"), origin = world.repo) => {
  world.git("-C", origin, "worktree", "add", "-q", "--detach", path);
  const run = (adapter: Adapter, request: Partial<RunRequest> = {}, options?: DispatchOptions) =>
    dispatchWriting({ agent: "claude", task: "Change it.", cwd: path, ...request }, { path, origin }, options).pipe(
      Effect.provide(world.layer(adapter)),
      Effect.runPromise,
    );
  return { path, run };
};
