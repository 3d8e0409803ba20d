import { readFileSync } from "node:fs";
import { type Child, collect, type RunError, type Tier } from "@pi-cli-subagent/core";
import type { Command } from "@pi-cli-subagent/core/internal";
import { findExecutable } from "@pi-cli-subagent/system";
import { DESCENDANT_FILES, killLeftovers } from "@pi-cli-subagent/test-fixtures/descendants";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Scope from "effect/Scope";
import { onTestFinished } from "vitest";
import { contain } from "../../src/containment/index.ts";
import { bwrapWrapper, PASS_THROUGH } from "../../src/fence/bubblewrap/wrapper.ts";
import { makeHost } from "../../src/host.ts";

export interface Setup {
  readonly name: string;
  readonly tier: Tier;
  readonly fenced: boolean;
  /** `darwin` takes the path that has `ps` and no `/proc`. */
  readonly platform: "linux" | "darwin";
}

export const SETUPS: ReadonlyArray<Setup> = [
  ...(["pid-namespace", "subreaper", "process-group"] as const).flatMap((tier): Setup[] => [
    { name: `${tier} in a fence`, tier, fenced: true, platform: "linux" },
    { name: `${tier} with no fence`, tier, fenced: false, platform: "linux" },
  ]),
  { name: "process-group with ps", tier: "process-group", fenced: false, platform: "darwin" },
];

/** The survivors that a tier is allowed. All but the first are one process that keeps moving to a new id. */
export const mayMiss = ({ tier }: Pick<Setup, "tier">, name: string): boolean =>
  tier === "process-group" &&
  /^double-forked with an empty environment$|descendants\.sh hop$|^sleep 0\.05$|^$/.test(name);

/** A world in which commands run under one tier. */
export const containedWorld = ({ tier, fenced, platform }: Omit<Setup, "name">, fenceOptions: string[] = []) => {
  const world = testWorld(DESCENDANT_FILES);
  killLeftovers(world.repo);

  const spawn = (own: Partial<Command>): Effect.Effect<Child, RunError, Scope.Scope> => {
    const host = makeHost(world.env, platform);
    const which = (program: string) => Effect.sync(() => findExecutable(host, program));
    const bare = { file: "/bin/sh", args: [], cwd: world.repo, env: world.env, ...own };
    const fence = bwrapWrapper(findExecutable(host, "bwrap") ?? "bwrap", [...PASS_THROUGH, ...fenceOptions]);
    return contain(tier, bare, { host, which }, fenced ? fence : undefined);
  };

  return {
    ...world,
    spawn,
    /** Runs a command to its end. */
    complete: async (command: Partial<Command>, input?: string) => {
      const whole = Effect.flatMap(spawn(command), (child) => collect(child, input));
      const result = await Effect.runPromise(Effect.scoped(whole));
      return { ...result, stdout: result.stdout.toString() };
    },
    refusal: (command: Partial<Command>) => Effect.runPromise(Effect.flip(Effect.scoped(spawn(command)))),
    /** Starts a command that lasts until the test ends. */
    start: async (command: Partial<Command>) => {
      const scope = Scope.makeUnsafe();
      onTestFinished(() => Effect.runPromise(Scope.close(scope, Exit.void)));
      const child = await Effect.runPromise(Scope.provide(spawn(command), scope));
      return { stop: () => Effect.runPromise(child.stop), exit: () => Effect.runPromise(child.exit) };
    },
  };
};

export const sh = (script: string): Partial<Command> => ({ args: ["-c", script] });
export const node = (code: string): Partial<Command> => ({ file: process.execPath, args: ["-e", code] });

const statOf = (pid: number): string[] => {
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
  } catch {
    return [];
  }
};

/** A process that is stopped, or dead and not yet reaped, is not well. */
export const isWell = (pid: number): boolean => /^[RSD]$/.test(statOf(pid)[0] ?? "");
export const parentOf = (pid: number): number => Number(statOf(pid)[1]);
