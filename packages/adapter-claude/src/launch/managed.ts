import { join } from "node:path";
import type { RunError, RunHost, Warning } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import { type Fields, objectAt } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import { parseObject } from "../fields.ts";

/** Keys by their path, each with the value that loosens a run. `some` is any entry of a list or a map. */
type Loosening = Readonly<Record<string, boolean | "some">>;

/** These let a command write outside the run's own folders. */
const REFUSED: Loosening = {
  "sandbox.enabled": false,
  "sandbox.allowUnsandboxedCommands": true,
  "sandbox.excludedCommands": "some",
  "sandbox.filesystem.disabled": true,
  "sandbox.filesystem.allowWrite": "some",
};

/** The administrator's own programs, and exceptions that leave writes guarded. */
const REPORTED: Loosening = {
  hooks: "some",
  enabledPlugins: "some",
  "permissions.allow": "some",
  "permissions.additionalDirectories": "some",
  allowManagedPermissionRulesOnly: true,
  "sandbox.enableWeakerNestedSandbox": true,
  "sandbox.enableWeakerNetworkIsolation": true,
  "sandbox.filesystem.allowRead": "some",
  "sandbox.network.allowedDomains": "some",
  "sandbox.network.allowUnixSockets": "some",
  "sandbox.network.allowAllUnixSockets": true,
  "sandbox.network.allowLocalBinding": true,
};

/** With this, the CLI ignores the hosts that we allow. */
const CLOSING: Loosening = { "sandbox.network.allowManagedDomainsOnly": true };

export interface Managed {
  /** Those of the policy's hosts that can be opened. */
  readonly hosts: ReadonlyArray<string>;
  readonly warnings: ReadonlyArray<Warning>;
}

/** An organisation's settings beat our flags, and the CLI does not say so. */
export const checkManaged = Effect.fnUntraced(function* (
  host: RunHost,
  configDir: string,
): Effect.fn.Return<Managed, RunError> {
  const folder = host.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
  const parts = join(folder, "managed-settings.d");
  const files = [
    join(folder, "managed-settings.json"),
    ...(yield* host.listDir(parts)).filter((name) => /^[^.].*\.json$/.test(name)).map((name) => join(parts, name)),
    // The CLI's copy of what the organisation's server sent last.
    join(configDir, "remote-settings.json"),
  ];
  const warnings: Warning[] = [];
  let hosts = host.policy.allowHosts ?? [];
  for (const file of files) {
    const fields = parseObject(yield* host.readFile(file));
    const [refused, reported] = [keysOf(fields, REFUSED), keysOf(fields, REPORTED)];
    if (refused) {
      return yield* guardUnavailable(
        `${file} lets Claude Code's commands write outside its sandbox, and no flag overrides it: ${refused}.`,
        "Ask its administrator to move those keys to the users' own settings, or use another agent.",
      );
    }
    const message = `${file} still applies, and may run programs or allow more than this run's guards say: ${reported}.`;
    if (reported) warnings.push({ kind: "weaker-guard", message });
    if (hosts.length > 0 && keysOf(fields, CLOSING)) {
      hosts = [];
      warnings.push({ kind: "not-allowed", message: `${file} lets only its administrator open a host.` });
    }
  }
  return { hosts, warnings };
});

const keysOf = (fields: Fields | undefined, table: Loosening): string =>
  Object.entries(table)
    .filter(([path, loose]) => {
      const steps = path.split(".");
      const value = objectAt(fields, ...steps.slice(0, -1))[steps.at(-1) ?? ""];
      return loose === "some"
        ? Predicate.isObjectOrArray(value) && Object.values(value).some(Boolean)
        : value === loose;
    })
    .map(([path]) => path)
    .join(", ");
