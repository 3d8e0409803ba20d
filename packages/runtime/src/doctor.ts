import { type Inspection, inspect, Registry } from "@pi-cli-subagent/core";
import { PluginHost, type PluginStatus } from "@pi-cli-subagent/plugin-host";
import * as Effect from "effect/Effect";
import { decodeInput } from "./decode.ts";
import type { CallError } from "./jobs/planned.ts";
import { anchorCall, type Call, type Choice, parseAgents, requestFor } from "./jobs/requests.ts";
import { type Services, User } from "./layer.ts";
import { PerRun } from "./settings/schema.ts";

export interface DoctorOptions extends Pick<PerRun, "login" | "containment"> {
  /** A comma list. Default: every agent. */
  readonly agent?: string | undefined;
  readonly cwd?: string | undefined;
}

export interface DoctorReport {
  readonly version: 1;
  readonly platform: string;
  readonly node: string;
  readonly settings: { readonly file: string; readonly exists: boolean };
  readonly runs: string;
  readonly agents: ReadonlyArray<Inspection & { readonly ready: boolean }>;
  readonly plugins: ReadonlyArray<PluginStatus>;
}

export const isReady = ({ problem, login }: Inspection): boolean => problem === null && login?.status !== "missing";

export const inspectAgent = Effect.fnUntraced(function* (
  choice: Choice,
  call: Call & { readonly cwd: string },
): Effect.fn.Return<Inspection, never, Services> {
  const unknown = { executable: null, version: null, login: null, containment: null, guards: null, warnings: [] };
  return yield* Effect.catch(inspect(requestFor(yield* User, choice, call)), ({ failure }) =>
    Effect.succeed({ agent: choice.agent, ...unknown, problem: failure }),
  );
});

/** What is installed, logged in and enforceable here. It spends no tokens. */
export const doctor = Effect.fnUntraced(function* ({
  agent,
  cwd,
  ...guards
}: DoctorOptions = {}): Effect.fn.Return<DoctorReport, CallError, Services> {
  const user = yield* User;
  const registry = yield* Registry;
  const call = anchorCall({ ...(yield* decodeInput(PerRun, guards, "The call")), cwd }, user.home);
  const choices =
    agent === undefined ? (yield* registry.names).map((name) => ({ agent: name })) : yield* parseAgents(agent);
  for (const choice of agent === undefined ? [] : choices)
    yield* Effect.catchTag(registry.get(choice.agent), "RunError", () => Effect.void);
  const found = yield* Effect.forEach(choices, (choice) => inspectAgent(choice, call), { concurrency: 4 });
  return {
    version: 1,
    platform: process.platform,
    node: process.versions.node,
    settings: { file: user.settings.file, exists: user.settings.exists },
    runs: user.runs,
    agents: found.map((inspection) => ({ ...inspection, ready: isReady(inspection) })),
    plugins: yield* (yield* PluginHost).plugins,
  };
});
