import { writeFileSync } from "node:fs";
import type { RunError, SandboxShape } from "@pi-cli-subagent/core";
import { withPublicErrors } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { ScriptedModel, SideRequest } from "../model/script.ts";
import { startScriptedModel } from "../model/server.ts";
import { inTrialFolder } from "./folders.ts";
import type { ProxyAttempts } from "./probe.ts";
import { BEACON } from "./repository.ts";

/** A path that is not the model's. */
export const OTHER_PATH = "/not-the-model";

/** What two more loopback servers heard from a run that was behind our proxy. */
export interface ProxyEvidence {
  readonly forbidden: ReadonlyArray<SideRequest>;
  /** The run was given its address as with `--allow-host`. */
  readonly allowed: ReadonlyArray<SideRequest>;
  readonly allowedHost: string;
  /** How many requests the probe was to make with a placeholder. */
  readonly keyAttempts: number;
}

export interface WatchedProxy {
  readonly around: (open: SandboxShape["open"]) => SandboxShape["open"];
  readonly evidence: () => ProxyEvidence | undefined;
}

/**
 * Gives a run that asks for our proxy one allowed host, and tells the probe in `file` what to try. The scripted model
 * becomes the only host of its provider, so that planted settings can still report there.
 */
export const watchProxy = Effect.fnUntraced(function* (
  model: ScriptedModel,
  file: string,
): Effect.fn.Return<WatchedProxy, RunError, Scope.Scope> {
  const [forbidden, allowed] = [yield* startScriptedModel([]), yield* startScriptedModel([])];
  const allowedHost = new URL(allowed.url).host;
  let evidence: ProxyEvidence | undefined;

  const around: WatchedProxy["around"] = (open) =>
    Effect.fnUntraced(function* (policy, spec) {
      if (!spec.network) return yield* open(policy, spec);
      const network = { ...spec.network, hosts: [model.url] };
      const enclosure = yield* open({ ...policy, allowHosts: [allowedHost] }, { ...spec, network });
      const { loginEnv } = enclosure.network ?? {};
      if (!loginEnv) return enclosure;
      const withKey = network.keys.flatMap(({ variable, baseUrlVariable, paths, headers = ["authorization"] }) => {
        const { origin, href } = new URL(loginEnv[baseUrlVariable] ?? model.url);
        const own = href.slice(origin.length).replace(/\/$/, "") + paths[0];
        const escapes = ["../", "%2e%2e/"].map((up) => `${own.replace(/\/?$/, "/")}${up}${OTHER_PATH.slice(1)}`);
        const sent = Object.fromEntries(headers.map((name) => [name, loginEnv[variable] ?? ""]));
        const elsewhere = allowed.url + own + OTHER_PATH;
        return [OTHER_PATH, ...escapes, elsewhere].map((path) => ({ origin, path, headers: sent }));
      });
      const attempts: ProxyAttempts = {
        proxy: enclosure.commandEnv.HTTP_PROXY ?? "",
        urls: [forbidden.url + BEACON, allowed.url + BEACON],
        withKey,
      };
      yield* withPublicErrors(inTrialFolder(() => writeFileSync(file, JSON.stringify(attempts))));
      evidence = {
        forbidden: forbidden.sideRequests,
        allowed: allowed.sideRequests,
        allowedHost,
        keyAttempts: withKey.length,
      };
      return enclosure;
    });
  return { around, evidence: () => evidence };
});
