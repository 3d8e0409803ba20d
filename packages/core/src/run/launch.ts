import { join } from "node:path";
import { type FileError, FREE_STATE_SPACE, makeFolders, onDisk, realPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Launch } from "../adapter/adapter.ts";
import { type Agent, agentCommand, identityOf } from "../adapter/agent.ts";
import { callAdapter } from "../adapter/blame.ts";
import { runHost } from "../adapter/run-host.ts";
import { adviseUpdate, blameBrokenCli, updateAdvice, versionOf } from "../adapter/version.ts";
import { RunError } from "../model/errors.ts";
import type { Allowed, GuardLayer, Guards, Warning } from "../model/outcome.ts";
import { type ConfinedCommand, type Enclosure, Sandbox } from "../model/sandbox.ts";
import type { PlacedRun } from "../request/check.ts";
import { openProxyWarnings, reportAllowed } from "./allowed.ts";
import { removeLeftoversAtEnd } from "./leftover-files.ts";
import { setLinksAside } from "./links-aside.ts";
import { checkMaskedLinks } from "./masked-links.ts";
import { behindProxy, networkOf } from "./network.ts";
import { makeStateFolder, openToHelpers, withOwnState } from "./own-state.ts";

/** A run that is one `spawn` from starting. */
export interface ReadyLaunch {
  readonly enclosure: Enclosure;
  readonly launch: Launch;
  readonly command: ConfinedCommand;
  readonly agentVersion: string | undefined;
  readonly guards: Guards;
  readonly allowed: Allowed | undefined;
  readonly warnings: ReadonlyArray<Warning>;
}

/** Opens the enclosure, has the adapter plan its launch, and refuses unless something stops writes. */
export const prepareLaunch = Effect.fnUntraced(function* (
  { request, placement, images, format }: PlacedRun,
  found: Agent,
  keptSessionDir: string | undefined,
): Effect.fn.Return<ReadyLaunch, RunError | FileError, Sandbox | Scope.Scope> {
  const sandbox = yield* Sandbox;
  const { adapter, login } = found;
  const { probeSandbox } = adapter;
  const policy = withOwnState(placement.policy, found);
  yield* makeStateFolder(policy, found);
  const linked = yield* setLinksAside(policy, adapter.rejectsLinks ?? []);
  const enclosure = yield* sandbox.open(policy, {
    fence: probeSandbox ? "shared" : "strict",
    network: probeSandbox ? undefined : networkOf(found),
    agent: {
      programs: identityOf(found),
      files: [...(login.files ?? []), ...(login.stateDirs ?? [])],
      rejectsLinks: adapter.rejectsLinks,
    },
    probe: probeSandbox && {
      key: adapter.name,
      files: identityOf(found),
      run: (candidate) => {
        const host = runHost(sandbox, found, policy, candidate);
        return callAdapter(() => probeSandbox(host)).pipe(blameBrokenCli(found, host), adviseUpdate(adapter, host));
      },
    },
  });
  const { network } = enclosure;
  const agent = network ? behindProxy(found, network, enclosure.commandEnv) : found;
  const host = runHost(sandbox, agent, policy, enclosure);
  const sessionDir = keptSessionDir ?? join(enclosure.privateDir, "session");
  yield* onDisk("make the session folder", () => makeFolders(sessionDir), FREE_STATE_SPACE);
  const { model, effort, maxCostUsd } = request;
  const resume = request.resume?.sessionId;
  const run = { prompt: placement.prompt(host.policy), images, model, effort, maxCostUsd, schema: format?.schema };
  const launch = yield* callAdapter(() => adapter.plan({ ...run, resume, sessionDir }, host)).pipe(
    adviseUpdate(adapter, host),
  );
  const opened = reportAllowed(adapter.name, policy, { ...launch.allows, ...(network && { hosts: network.allowed }) });
  const openProxies = openProxyWarnings(found, opened.allowed?.hosts);
  const guards = { ...guardsOf(launch, enclosure), ...(openProxies.length > 0 && { network: [] }) };
  if (guards.writes.length === 0) {
    return yield* new RunError({
      kind: "guard-unavailable",
      message: `Nothing here can stop ${adapter.name} from writing: it has no sandbox of its own, and there is no fence.`,
      hint: "The fence needs bubblewrap on Linux, or sandbox-runtime on macOS. Run `subagent doctor` for what is missing.",
    });
  }
  const { view = { realPath, onDisk: (path: string): string => path } } = enclosure;
  const maskedLinks = enclosure.fenced ? yield* checkMaskedLinks(host.policy, launch.access?.masks, view) : [];
  yield* removeLeftoversAtEnd(enclosure.privateDir, (launch.litter ?? []).map(view.onDisk));
  const agentVersion = yield* versionOf(adapter, host);
  const update = updateAdvice(adapter, agentVersion);
  const reveal = [...openToHelpers(policy, agent, launch), ...(launch.access?.reveal ?? [])];
  const writable = [sessionDir, ...(launch.access?.writable ?? [])];
  // A mask also keeps git from showing the agent such a link as deleted.
  const masks = [...(launch.access?.masks ?? []), ...linked.map((name) => ({ path: join(host.policy.root, name) }))];
  return {
    enclosure,
    launch,
    command: agentCommand(agent, { ...launch, access: { ...launch.access, reveal, writable, masks } }),
    agentVersion,
    guards,
    allowed: opened.allowed,
    warnings: [policy, enclosure, agent.login, launch, opened]
      .flatMap(({ warnings }) => warnings ?? [])
      .concat(update ? [{ kind: "old-version", message: update }] : [], openProxies, gapsOf(guards), maskedLinks),
  };
});

const guardsOf = ({ enforces }: Launch, { fenced, network }: Enclosure): Guards => {
  const own = (guard: keyof Guards): GuardLayer[] => (enforces[guard] ? [enforces[guard]] : []);
  const fence: GuardLayer[] = fenced ? ["fence"] : [];
  return {
    writes: [...own("writes"), ...fence],
    secretFiles: [...own("secretFiles"), ...fence],
    network: [...own("network"), ...(network ? fence : [])],
  };
};

const gapsOf = ({ secretFiles, network }: Guards): ReadonlyArray<Warning> => [
  ...(secretFiles.length > 0
    ? []
    : [{ kind: "weaker-guard", message: "Nothing here hides secret files from this agent." }]),
  ...(network.length > 0 ? [] : [{ kind: "weaker-guard", message: "This agent's commands can reach the network." }]),
];
