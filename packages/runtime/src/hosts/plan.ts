// Works out all that a call of `setup` would change, so that a wrong file is found before any other is written.
import { InvalidRequest, type RunError } from "@pi-cli-subagent/core";
import type { Services } from "@pi-cli-subagent/jobs";
import * as Effect from "effect/Effect";
import { HOSTS, type HostFiles, SERVER } from "./hosts.ts";
import { findLauncher } from "./launcher.ts";
import { addServer, findServer, type Plan, removeServer } from "./server-entry.ts";
import { parseSettings, readSettings, readSettingsText, requirePlainJson, type SettingsFile } from "./settings-file.ts";
import { addStopHook, findStopHooks, removeStopHooks } from "./stop-hook.ts";
import type { SetupChange, SetupOptions } from "./types.ts";
import { NO_VARIABLES, neededVariables } from "./variables.ts";

export interface Step extends Plan {
  readonly part: SetupChange["part"];
  readonly file: SettingsFile;
}

type Planned = Effect.fn.Return<
  { readonly steps: ReadonlyArray<Step>; readonly warnings: ReadonlyArray<string> },
  InvalidRequest | RunError,
  Services
>;

/** The file of hooks, if our hook may be in it. Otherwise a fault in that file is not our concern. */
export const readHooksIfOurs = Effect.fnUntraced(function* ({
  hooks,
}: HostFiles): Effect.fn.Return<SettingsFile | undefined, InvalidRequest> {
  const text = hooks ? yield* Effect.orElseSucceed(readSettingsText(hooks), () => "") : "";
  return hooks && /\bhook +stop\b/.test(text) ? yield* parseSettings(hooks, text) : undefined;
});

export const planAdding = Effect.fnUntraced(function* (options: SetupOptions, files: HostFiles): Planned {
  const host = HOSTS[options.host];
  const launcher = yield* findLauncher(options.program);
  const servers = yield* readSettings(files.servers);
  if (host.needsPlainJson) yield* requirePlainJson(servers, host.title);
  const entry = findServer(host, servers, launcher);
  if (entry && !entry.ours) {
    const message = `${servers.path} already has another server named "${SERVER}".`;
    return yield* new InvalidRequest({ message, hint: "Rename or remove that entry, and run this again." });
  }
  const variables = host.needsVariables ? yield* neededVariables : NO_VARIABLES;
  const steps: Step[] = [{ part: "server", file: servers, ...addServer(host, entry, launcher, variables) }];
  const warnings = [...launcher.warnings, ...(host.serverProblems?.(servers.values) ?? [])];

  // A hook that is already there follows the server to a new Node or a new install.
  const hooks = options.stopHook && files.hooks ? yield* readSettings(files.hooks) : yield* readHooksIfOurs(files);
  if (hooks && (options.stopHook || findStopHooks(hooks, launcher).length > 0)) {
    if (host.needsPlainJson) yield* requirePlainJson(hooks, host.title);
    steps.push({ part: "stop-hook", file: hooks, ...addStopHook(options.host, hooks, launcher) });
    warnings.push(...(host.hookProblems?.(servers.values, hooks.values) ?? []));
  }
  return { steps, warnings };
});

export const planRemoving = Effect.fnUntraced(function* (options: SetupOptions, files: HostFiles): Planned {
  const host = HOSTS[options.host];
  // It only helps to recognise a program with an unusual name.
  const launcher = yield* Effect.orElseSucceed(findLauncher(options.program), () => undefined);
  const hooks = options.stopHook && files.hooks ? yield* readSettings(files.hooks) : yield* readHooksIfOurs(files);
  const hook: Step[] = hooks ? [{ part: "stop-hook", file: hooks, ...removeStopHooks(hooks, launcher) }] : [];
  const warnings =
    hooks && findStopHooks(hooks, launcher).some(({ isCompound }) => isCompound)
      ? [`The stop hook in ${hooks.path} is part of a longer command, and stays. Take it out by hand.`]
      : [];
  // "No change" would say that the hook is not there.
  const steps = hook.filter(({ action }) => action !== "none" || warnings.length === 0);
  if (options.stopHook) return { steps, warnings };
  const servers = yield* readSettings(files.servers);
  const entry = findServer(host, servers, launcher);
  if (entry && !entry.ours) warnings.push(`The entry "${SERVER}" in ${servers.path} is another server, and stays.`);
  return { steps: [{ part: "server", file: servers, ...removeServer(host, entry) }, ...steps], warnings };
});
