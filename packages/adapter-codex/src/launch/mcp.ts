import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { RunError, type RunHost } from "@pi-cli-subagent/core";
import { objectAt, parseJson } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { CLOUD_CONFIG, type Config } from "../config.ts";
import { startFailure } from "../output/failures.ts";
import { stringsIn } from "../table.ts";
import { guards } from "./guards.ts";
import { overrideArgs, type TomlTable } from "./toml.ts";

const isListing = Schema.is(Schema.Array(Schema.Struct({ name: Schema.String })));

/**
 * Turns off every MCP server. Codex has no switch for all of them, so each is named. Its TOML files are read for the
 * names; Codex itself is asked only where a layer exists that we cannot read, and again when a layer changes.
 */
export const mcpServersOff = (host: RunHost, config: Config): Effect.Effect<TomlTable, RunError> => {
  const known = Object.keys(objectAt(config.values.mcp_servers));
  const opaque = opaqueLayers(host, config);
  if (!opaque.some((path) => existsSync(path))) return Effect.succeed(off(known));
  const names = host.remember("mcp servers", [...config.files, ...opaque], list(host, config, known));
  return Effect.map(names, (text) => off([...known, ...stringsIn(parseJson(text))]));
};

/** A workspace's cloud configuration, and a Mac's managed preferences. */
const opaqueLayers = ({ home, platform }: RunHost, config: Config): ReadonlyArray<string> => [
  join(config.home, CLOUD_CONFIG),
  ...(platform === "darwin" ? ["", basename(home)] : []).map((user) =>
    join("/Library/Managed Preferences", user, "com.openai.codex.plist"),
  ),
];

const off = (names: ReadonlyArray<string>): TomlTable =>
  Object.fromEntries(names.map((name) => [name, { enabled: false }]));

/** The listing holds the servers' secrets, so only names leave here. Servers that are off are not contacted. */
const list = Effect.fnUntraced(function* (
  host: RunHost,
  config: Config,
  known: ReadonlyArray<string>,
): Effect.fn.Return<string, RunError> {
  const overrides = overrideArgs({ ...guards(host.policy, config), mcp_servers: off(known) });
  const result = yield* host.exec(["mcp", "list", "--json", ...overrides]);
  const listing = parseJson(result.stdout);
  if (result.code === 0 && isListing(listing)) return JSON.stringify(listing.map(({ name }) => name));
  return yield* new RunError(
    startFailure(result, host.login) ?? {
      kind: "guard-unavailable",
      message: `Codex did not list its MCP servers, so they cannot be turned off. ${result.stderr}`.trim(),
      hint: "Check that `codex mcp list --json` works.",
    },
  );
});
