import { type Inspection, Registry } from "@pi-cli-subagent/core";
import {
  anchorPaths,
  type CallError,
  checkNames,
  decodeInput,
  inspectAgent,
  isReady,
  PerRun,
  parseAgents,
  type Services,
  stateFolders,
  User,
} from "@pi-cli-subagent/jobs";
import { PluginHost, type PluginStatus } from "@pi-cli-subagent/plugin-host";
import * as Effect from "effect/Effect";
import { type HostStatus, hostStatuses } from "./hosts/index.ts";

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
  /** The hosts that `setup` knows. */
  readonly hosts: ReadonlyArray<HostStatus>;
}

/** What is installed, logged in and enforceable here. It spends no tokens. */
export const doctor = Effect.fnUntraced(function* ({
  agent,
  cwd,
  ...guards
}: DoctorOptions = {}): Effect.fn.Return<DoctorReport, CallError, Services> {
  const user = yield* User;
  const registry = yield* Registry;
  const call = anchorPaths({ ...(yield* decodeInput(PerRun, guards, "The call")), cwd }, user.home);
  const choices =
    agent === undefined ? (yield* registry.names).map((name) => ({ agent: name })) : yield* parseAgents(agent);
  if (agent !== undefined) yield* checkNames(choices);
  const found = yield* Effect.forEach(choices, (choice) => inspectAgent(choice, call), { concurrency: 4 });
  return {
    version: 1,
    platform: process.platform,
    node: process.versions.node,
    settings: { file: user.settings.file, exists: user.settings.exists },
    runs: (yield* stateFolders).runs,
    agents: found.map((inspection) => ({ ...inspection, ready: isReady(inspection) })),
    plugins: yield* (yield* PluginHost).plugins,
    hosts: yield* hostStatuses,
  };
});
