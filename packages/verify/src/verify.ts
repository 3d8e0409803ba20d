import {
  type Adapter,
  type Containment,
  type Inspection,
  inspect,
  Registry,
  type RunRequest,
  Sandbox,
} from "@pi-cli-subagent/core";
import { findCli } from "@pi-cli-subagent/core/internal";
import { refuseInsideSandbox } from "@pi-cli-subagent/sandbox-env/internal";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { checkLive } from "./live.ts";
import { type AgentReport, resultsOf, statusOf, type VerifyReport } from "./report.ts";
import { checkScripted, inspectScripted } from "./scripted.ts";
import { makeTrialFolders } from "./trial/folders.ts";
import type { TrialError } from "./trial/observe.ts";

export interface VerifyOptions {
  readonly adapters: ReadonlyArray<Adapter>;
  readonly containment?: Containment | undefined;
  /** Uses the user's login and model, which costs tokens. Say so first. */
  readonly live?: boolean | undefined;
  /** The user's choices for an agent's live run. */
  readonly liveRequest?:
    | ((agent: string) => Pick<RunRequest, "model" | "effort" | "login" | "passEnv" | "maxCostUsd">)
    | undefined;
  /** For a call that named no agent: one that is not installed, or cannot be scripted, does not spoil `ok`. */
  readonly skipMissing?: boolean | undefined;
  /** Hears of each agent before its checks begin. */
  readonly onAgent?: ((agent: string) => Effect.Effect<void>) | undefined;
}

/** Drives each installed CLI through the production launch, and reports which promises held. */
export const verify = Effect.fnUntraced(function* (
  options: VerifyOptions,
): Effect.fn.Return<VerifyReport, never, Sandbox> {
  const agents = yield* Effect.forEach(options.adapters, (adapter) => verifyAgent(adapter, options));
  const counted = agents.filter(
    ({ status }) => !options.skipMissing || (status !== "not-installed" && status !== "not-scriptable"),
  );
  return {
    version: 1,
    ok: counted.length > 0 && counted.every(({ status }) => status === "verified"),
    model: options.live ? "live" : "scripted",
    platform: (yield* Sandbox).host.platform,
    agents,
  };
});

type PartialReport = Pick<AgentReport, "status"> & Partial<AgentReport>;

const verifyAgent = Effect.fnUntraced(function* (
  adapter: Adapter,
  options: VerifyOptions,
): Effect.fn.Return<AgentReport, never, Sandbox> {
  yield* options.onAgent?.(adapter.name) ?? Effect.void;
  const startedAt = yield* Clock.currentTimeMillis;
  const { status, ...found } = yield* checkAgent(adapter, options).pipe(
    Effect.scoped,
    Effect.catch(({ message, hint }) =>
      Effect.succeed<PartialReport>({ status: "unavailable", problem: { message, hint } }),
    ),
  );
  const unknown = { problem: null, executable: null, version: null, containment: null, guards: null, checks: [] };
  return {
    agent: adapter.name,
    status,
    ...unknown,
    ...found,
    durationMs: (yield* Clock.currentTimeMillis) - startedAt,
  };
});

const checkAgent = Effect.fnUntraced(function* (
  adapter: Adapter,
  { containment, live, liveRequest }: VerifyOptions,
): Effect.fn.Return<PartialReport, TrialError, Sandbox | Scope.Scope> {
  const { name, command } = adapter;
  const sandbox = yield* Sandbox;
  const executable = yield* findCli(sandbox, adapter);
  if (executable === undefined) {
    const message = `There is no executable "${command[0]}".`;
    return { status: "not-installed", problem: { message, hint: adapter.installHint } };
  }
  if (!live && !adapter.scripted) {
    const message = "Its adapter does not say how to point it at a scripted model.";
    const hint = "Give the adapter or the preset a `scripted` set-up, or use --live, which costs tokens.";
    return { status: "not-scriptable", executable, problem: { message, hint } };
  }
  yield* refuseInsideSandbox;
  const dirs = yield* makeTrialFolders(sandbox.host);
  // From the throw-away home, a path under `~` leads nowhere.
  const located: Adapter = { ...adapter, command: [executable, ...command.slice(1)] };
  const subject = { adapter: located, containment, cache: dirs.outside };
  const request = { ...liveRequest?.(name), agent: name, containment };
  const registry = Registry.layer([adapter]);

  const inspection: Inspection = yield* live
    ? Effect.provide(inspect({ ...request, cwd: dirs.repo }), registry)
    : inspectScripted(subject);
  const { version, guards, problem } = inspection;
  const known = { executable, version, containment: inspection.containment, guards };
  if (problem) return { ...known, status: "unavailable", problem: { message: problem.message, hint: problem.hint } };
  const found = yield* live ? Effect.provide(checkLive(request), registry) : checkScripted(subject);
  const checks = resultsOf(found.verdicts);
  return { ...known, version: version ?? found.version, status: statusOf(checks), checks };
});
