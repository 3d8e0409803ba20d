import type { RunError, RunHost, Warning } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import { objectAt, oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { type Config, type Layer, MANAGED_CONFIG, REQUIREMENTS, readImposed } from "../config.ts";
import { checkImposedNetwork } from "./bypasses.ts";
import { NO_HOSTS, type OpenHosts, openHosts } from "./hosts.ts";
import { probeNetwork } from "./network-probe.ts";
import type { ProxyRules } from "./permissions.ts";

export interface Network extends Omit<OpenHosts, "proxy"> {
  /** Present where commands may use ports of their own. Node's child processes need the same system calls. */
  readonly proxy: ProxyRules | undefined;
}

/**
 * Codex allows loopback and hosts only together with its proxy. Without the proxy's feature, the same profile opens
 * the whole network. So it is used only once a probe has shown that nothing else is reached.
 */
export const chooseNetwork = Effect.fnUntraced(function* (
  host: RunHost,
  config: Config,
  imposed: ReadonlyArray<Layer>,
): Effect.fn.Return<Network> {
  // On macOS there is one loopback interface, so a command's own ports cannot be told from the user's.
  if (host.platform !== "linux") return { ...NO_HOSTS, proxy: undefined };
  const files = [process.execPath, MANAGED_CONFIG, REQUIREMENTS];
  const prove = (withHost: boolean): Effect.Effect<string, RunError> =>
    host.remember(
      `loopback ${host.fenced}${withHost ? " and a host" : ""}`,
      files,
      probeNetwork(host, config, withHost),
    );
  const because = (kind: string, what: string, { message }: RunError): ReadonlyArray<Warning> => [
    { kind, message: `${what} ${oneLine(message, 600)}` },
  ];

  const loopback = yield* Effect.result(Effect.andThen(checkProxyIsOurs(config, imposed), prove(false)));
  if (Result.isFailure(loopback)) {
    const what =
      "Codex's commands cannot listen on a loopback port, and Node cannot start child processes, so tests that do will fail.";
    return { ...NO_HOSTS, proxy: undefined, warnings: because("no-loopback", what, loopback.failure) };
  }
  if (!host.policy.allowHosts?.length) return NO_HOSTS;
  return yield* Effect.match(prove(true), {
    onSuccess: () => openHosts(host),
    onFailure: (error) => ({ ...NO_HOSTS, warnings: because("not-allowed", "Codex's proxy failed its probe.", error) }),
  });
});

/** Codex fetches a workspace's settings as it starts, so they are read again once it has ended. */
export const confirmNetwork = (host: RunHost, config: Config, hasLoopback: boolean): Effect.Effect<void, RunError> =>
  Effect.flatMap(readImposed(host, config), (imposed) =>
    Effect.andThen(checkImposedNetwork(imposed), hasLoopback ? checkProxyIsOurs(config, imposed) : Effect.void),
  );

/** Tables merge, so a host that another layer allows would stay allowed, and no probe could try them all. */
const checkProxyIsOurs = (
  { values, managed }: Config,
  imposed: ReadonlyArray<Layer>,
): Effect.Effect<void, RunError> => {
  const isTaken = ({ values }: Layer): boolean =>
    "experimental_network" in values ||
    Object.keys(objectAt(values.features, "network_proxy")).some((key) => key !== "enabled");
  const isOverridden = ({ values }: Layer): boolean => (objectAt(values.features).network_proxy ?? true) !== true;
  const layer =
    [{ file: MANAGED_CONFIG, values: managed }, ...imposed].find((one) => isTaken(one) || isOverridden(one)) ??
    [{ file: "Your Codex configuration", values }].find(isTaken);
  if (layer === undefined) return Effect.void;
  return Effect.fail(
    guardUnavailable(`${layer.file} has settings for network_proxy, which could open the network.`, null),
  );
};
