import { type Host, type InvalidRequest, Sandbox } from "@pi-cli-subagent/core";
import type { Services } from "@pi-cli-subagent/jobs";
import { depthOf } from "@pi-cli-subagent/sandbox-env/internal";
import * as Effect from "effect/Effect";
import { HOSTS, SERVER } from "./hosts.ts";
import { missingProgram } from "./launcher.ts";
import { readHooksIfOurs } from "./plan.ts";
import { findServer } from "./server-entry.ts";
import { readSettings, requirePlainJson } from "./settings-file.ts";
import { findStopHooks } from "./stop-hook.ts";
import type { HostName, HostStatus } from "./types.ts";
import { neededVariables } from "./variables.ts";

/** Reads each host's files, and starts nothing. Inside a run those files are hidden, so there it gives no host. */
export const statuses: Effect.Effect<ReadonlyArray<HostStatus>, never, Services> = Sandbox.use(({ host: machine }) =>
  Effect.forEach(depthOf(machine) > 0 ? [] : (Object.keys(HOSTS) as HostName[]), (host) =>
    Effect.catch(statusOf(host, machine), ({ message }) =>
      Effect.succeed({ host, server: false, stopHook: false, file: null, problems: [message] }),
    ),
  ),
);

const statusOf = Effect.fnUntraced(function* (
  name: HostName,
  machine: Host,
): Effect.fn.Return<HostStatus, InvalidRequest, Services> {
  const host = HOSTS[name];
  const files = yield* host.files(machine);
  const servers = yield* readSettings(files.servers);
  const hooks = yield* readHooksIfOurs(files);
  for (const file of host.needsPlainJson ? [servers, hooks] : []) if (file) yield* requirePlainJson(file, host.title);
  const entry = findServer(host, servers);
  const [hook] = hooks ? findStopHooks(hooks) : [];

  const again = `Run \`subagent setup ${name}\` again.`;
  const gone = new Set([entry?.ours, hook].flatMap((found) => (found && missingProgram(machine, found.start)) ?? []));
  const problems = [...gone].map((program) => `It starts ${program}, which is not there. ${again}`);
  if (entry && !entry.ours)
    problems.push(`The entry "${SERVER}" is another server. Rename it to make room for this one.`);
  if (entry?.ours) problems.push(...(host.serverProblems?.(servers.values) ?? []));
  if (hooks && hook) problems.push(...(host.hookProblems?.(servers.values, hooks.values) ?? []));
  if (entry?.ours && host.needsVariables && !entry.ours.isWrapped) {
    const named = JSON.stringify([entry.fields.env, entry.fields.env_vars]);
    const missing = (yield* neededVariables).login.filter((variable) => !named.includes(JSON.stringify(variable)));
    if (missing.length > 0) problems.push(`The server is not given ${missing.join(", ")}. ${again}`);
  }
  return { host: name, server: entry?.ours !== undefined, stopHook: hook !== undefined, file: files.servers, problems };
});
