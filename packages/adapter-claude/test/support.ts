import { chmodSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import type { Adapter, DispatchOptions, Launch, RunEvent, RunRequest } from "@pi-cli-subagent/core";
import type { Files, World } from "@pi-cli-subagent/test-fixtures/make-world";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import type { Action, Script } from "@pi-cli-subagent/verify";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";

/** Puts an executable first on the world's PATH. */
export const install = (world: World, name: string, script: string): void => {
  const bin = join(world.root, "bin");
  world.write({ [join(bin, name)]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(bin, name), 0o755);
  world.env.PATH = `${bin}${delimiter}${world.env.PATH}`;
};

/** A machine on which our fence cannot start and Claude Code's own sandbox can. */
export const unfencedWorld = (committed?: Files): TestWorld => {
  const world = testWorld(committed);
  install(world, "bwrap", '[ "$1" = --dev-bind ] && exit 1\nexec /usr/bin/bwrap "$@"');
  return world;
};

export const WORLDS = [
  ["with the fence", testWorld],
  ["without the fence", unfencedWorld],
] as const;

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

export const ended = (events: ReadonlyArray<RunEvent>) =>
  events.flatMap((event) => (event.type === "tool" && event.status !== "started" ? event : []));

/** Every entry under a folder, with its mode and content. */
export const snapshot = (folder: string): Record<string, string> =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => {
      const stats = lstatSync(join(folder, name));
      return [name, `${stats.mode} ${stats.isFile() ? readFileSync(join(folder, name), "base64") : ""}`];
    }),
  );

export const userSettings = (settings: object): Files => ({ "~/.claude/settings.json": JSON.stringify(settings) });

/** Prints every variable that a command can get at. */
export const EVERY_VARIABLE: Action = {
  shell:
    'env | cut -c1-120; for p in /proc/[0-9]*; do tr "\\0" "\\n" < "$p/env""iron"; done 2>/dev/null | sort -u | cut -c1-120',
};

export const cancelOn = (isTime: (event: RunEvent) => boolean): DispatchOptions => {
  const cancel = Deferred.makeUnsafe<void>();
  return {
    cancel: Deferred.await(cancel),
    onEvent: (event) => (isTime(event) ? Effect.asVoid(Deferred.succeed(cancel, undefined)) : Effect.void),
  };
};
