import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Access, Host, RunError, RunHost } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import { type Fields, objectAt } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import * as Struct from "effect/Struct";
import { type Layer, MANAGED_CONFIG, REQUIREMENTS } from "../config.ts";
import { stringsIn } from "../table.ts";

// What could undo a guard in spite of our arguments: an administrator's files, a preset, or environments.toml.

/** An administrator's files silently override our arguments, so a run is refused if they change a guard. */
export const checkManaged = Effect.fnUntraced(function* (
  managed: Fields,
  imposed: ReadonlyArray<Layer>,
  ours: Fields,
): Effect.fn.Return<void, RunError> {
  const guards = Struct.omit(ours, ["analytics"]);
  const { features } = imposed.find(({ file }) => file === REQUIREMENTS)?.values ?? {};
  const changes = {
    [MANAGED_CONFIG]: [...("sandbox_mode" in managed ? ["sandbox_mode"] : []), ...conflicts(managed, guards)],
    [REQUIREMENTS]: conflicts({ features }, guards),
  };
  for (const [file, keys] of Object.entries(changes)) {
    if (keys.length === 0) continue;
    return yield* guardUnavailable(
      `${file} overrides what confines a run: ${keys.join(", ")}.`,
      "Ask its administrator to move those keys to /etc/codex/config.toml, where they are defaults.",
    );
  }
  yield* checkImposedNetwork(imposed);
});

/** With `experimental_network` among its requirements, Codex lets commands reach what that allows, under any profile. */
export const checkImposedNetwork = (imposed: ReadonlyArray<Layer>): Effect.Effect<void, RunError> => {
  const layer = imposed.find(({ values }) => {
    const network = objectAt(values.experimental_network);
    const allowsSome =
      stringsIn([network.allowed_domains, network.allow_unix_sockets]).length > 0 ||
      stringsIn([network.domains, network.unix_sockets]).includes("allow");
    return network.enabled !== false && (allowsSome || network.dangerously_allow_all_unix_sockets === true);
  });
  if (layer === undefined) return Effect.void;
  const message = `${layer.file} opens the network to Codex's commands, and no argument closes it: experimental_network.`;
  return Effect.fail(
    guardUnavailable(message, "Ask its administrator to remove what it allows, or use another agent."),
  );
};

const conflicts = (theirs: Fields, ours: Fields): ReadonlyArray<string> =>
  Object.entries(ours).flatMap(([key, value]) => {
    if (!Object.hasOwn(theirs, key)) return [];
    if (Predicate.isObject(value)) return conflicts(objectAt(theirs[key]), value).map((inner) => `${key}.${inner}`);
    return isDeepStrictEqual(theirs[key], value) ? [] : [key];
  });

/** Before `exec` these still count, and beat the permission profile or another guard. */
const LOOSENS =
  /^(-s.*|--(sandbox|yolo|full-auto|approve-for-me|dangerously-bypass-approvals-and-sandbox|add-dir|search|enable|remote|cloud|worktree)(=.*)?|(-c|--config=)?sandbox_mode\s*=.*)$/s;

export const checkPreset = ({ commandArgs = [] }: Host): Effect.Effect<void, RunError> => {
  const found = commandArgs.find((arg) => LOOSENS.test(arg));
  if (found === undefined) return Effect.void;
  const message = `This agent's command has ${JSON.stringify(found)}, which can undo a guard.`;
  return Effect.fail(guardUnavailable(message, "Remove it from `command` in your settings."));
};

/** `environments.toml` starts programs outside the sandbox and sends commands to them. No argument turns it off. */
export const environmentsOff = Effect.fnUntraced(function* (
  host: RunHost,
  codexHome: string,
): Effect.fn.Return<Access, RunError> {
  const path = join(codexHome, "environments.toml");
  if (!/^\s*[^#\s]/m.test((yield* host.readFile(path)) ?? "")) return {};
  if (host.fenced) return { masks: [{ path, content: "" }] };
  return yield* guardUnavailable(
    `${path} can make Codex run commands elsewhere, and there is no fence to hide it.`,
    "Move that file away, or set CODEX_HOME to a folder without it.",
  );
});
