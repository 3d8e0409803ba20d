import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import type { Child, RunError, Tier, Variables } from "@pi-cli-subagent/core";
import { type Command, guardUnavailable, sendSignal, spawnTree, type Tree } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { type Context, findNode, findTool, launcher, type Wrapper } from "../launch.ts";
import { DESCRIPTOR, followReports, GIVE_UP_MS, type Reports } from "../reports.ts";
import { type CommandLine, withoutBatch } from "../windows-batch.ts";
import { JOB_OBJECT } from "./job-object.ts";
import { keeperProgram } from "./program.ts";
import { SUBREAPER } from "./subreaper.ts";
import { MARKER, SWEEP } from "./sweep.ts";

type KeptTier = Exclude<Tier, "pid-namespace">;

const STRATEGIES: Record<KeptTier, string> = {
  subreaper: SUBREAPER,
  "job-object": JOB_OBJECT,
  "process-group": SWEEP,
};

const KOFFI_HINT = "Install pi-cli-subagent again with its optional dependencies: this tier needs koffi.";

/** The three tiers that have a keeper. */
export const withKeeper = Effect.fnUntraced(function* (
  tier: KeptTier,
  command: Command,
  fence: Wrapper | undefined,
  context: Context,
): Effect.fn.Return<Child, RunError, Scope.Scope> {
  const { host, which } = context;
  const id = randomUUID();
  const [env, needs] =
    tier === "process-group"
      ? [
          { ...command.env, [MARKER]: id },
          { marker: `${MARKER}=${id}`, ps: host.platform === "linux" ? undefined : yield* findTool("ps", which) },
        ]
      : [command.env, { koffi: yield* findKoffi(tier) }];
  const spec = { ...needs, ...(yield* invocation({ ...command, env }, fence, context)), cwd: command.cwd };

  const node = yield* findNode(which);
  const libraries = host.variable("LD_LIBRARY_PATH");
  const keeper: Command = {
    file: node,
    args: ["-e", keeperProgram(STRATEGIES[tier])],
    // Neither the repository's package.json nor the agent's variables may steer the keeper.
    cwd: dirname(node),
    env: libraries === undefined ? {} : { LD_LIBRARY_PATH: libraries },
    stopSignal: command.stopSignal,
  };
  const hint = fence || tier === "process-group" ? null : KOFFI_HINT;

  return yield* spawnTree(keeper, {
    name: command.file,
    stderr: DESCRIPTOR.stderr,
    steer: (leader, pipe): Tree => {
      const lifeline = pipe(DESCRIPTOR.lifeline);
      const reports: Reports = followReports(
        leader,
        pipe(DESCRIPTOR.reports),
        { tier, file: command.file, hint },
        () => {
          // Somebody killed the keeper. The agent's group is all that can still be found.
          const agent = reports.agent();
          if (agent !== undefined && tier !== "job-object") sendSignal(-agent, "SIGKILL");
          return null;
        },
      );
      lifeline.write(`${JSON.stringify(spec)}\n`);
      return {
        started: reports.started,
        exit: reports.exit,
        signal: (name) => void lifeline.write(`${name}\n`),
        kill: reports.closeBy(
          () => lifeline.destroy(),
          GIVE_UP_MS + 2000,
          () => leader.kill("SIGKILL"),
        ),
      };
    },
  });
});

interface Invocation extends CommandLine {
  readonly env: Variables;
  /** Whether wrappers stand between the keeper and the agent. */
  readonly wrapped?: boolean;
}

const invocation = Effect.fnUntraced(function* (
  command: Command,
  fence: Wrapper | undefined,
  context: Context,
): Effect.fn.Return<Invocation, RunError> {
  const { env } = command;
  if (context.host.platform === "win32") return { ...(yield* withoutBatch(command, context)), env };
  if (!fence) return { file: command.file, args: command.args, env };
  const inner = yield* launcher(command, context.which);
  const [file = "", ...args] = [...fence.argv, ...inner.argv];
  return { file, args, env: inner.env, wrapped: true };
});

/** Only the keeper loads it. */
const findKoffi = (tier: Tier): Effect.Effect<string, RunError> =>
  Effect.try({
    try: () => createRequire(import.meta.url).resolve("koffi"),
    catch: () => guardUnavailable(`The ${tier} tier needs the koffi package, which is not installed.`, KOFFI_HINT),
  });
