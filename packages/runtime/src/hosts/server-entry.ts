// Works out the edits to the server's entry. Whatever else the user has put in the entry stays.
import { isDeepStrictEqual } from "node:util";
import { type Fields, objectAt } from "@pi-cli-subagent/system";
import * as Predicate from "effect/Predicate";
import { type HostFacts, SERVER } from "./hosts.ts";
import { type Launcher, recognise, withConfig } from "./launcher.ts";
import type { Edit, SettingsFile } from "./settings-file.ts";
import type { SetupChange } from "./types.ts";
import type { Variables } from "./variables.ts";

export interface Plan extends Pick<SetupChange, "action" | "values"> {
  readonly edits: ReadonlyArray<Edit>;
}

export const NO_CHANGE: Plan = { action: "none", values: {}, edits: [] };

export interface ServerEntry {
  readonly fields: Fields;
  /** `undefined` for another server that has our name. */
  readonly ours: ReturnType<typeof recognise>;
}

export const findServer = (host: HostFacts, { values }: SettingsFile, launcher?: Launcher): ServerEntry | undefined => {
  const entry = objectAt(values, host.serversKey)[SERVER];
  if (entry === undefined) return undefined;
  const fields = objectAt(entry);
  return { fields, ours: recognise([fields.command, fields.args ?? []].flat().map(String), "mcp", launcher) };
};

export const addServer = (
  host: HostFacts,
  entry: ServerEntry | undefined,
  launcher: Launcher,
  variables: Variables,
): Plan => {
  const path = [host.serversKey, SERVER];
  const { fields = {}, ours } = entry ?? {};
  const start = ours?.isWrapped ? ours.start : launcher.start;
  const [command, ...args] = [...start, ...withConfig(ours?.rest ?? ["mcp"], launcher.config)];
  const wanted = { command, args, ...host.settings(fields, variables) };
  if (!entry) return { action: "add", values: wanted, edits: [[path, wanted]] };
  const edits = differences(fields, wanted);
  if (edits.length === 0) return NO_CHANGE;
  // A wrapper's arguments may hold a secret.
  const shown = edits.map(([at, value]) => [
    at.join("."),
    ours?.isWrapped && at[0] === "args" ? ["…", ...launcher.config] : value,
  ]);
  return {
    action: "update",
    values: Object.fromEntries(shown),
    edits: edits.map(([at, value]) => [[...path, ...at], value]),
  };
};

export const removeServer = (host: HostFacts, entry: ServerEntry | undefined): Plan =>
  entry?.ours ? { action: "remove", values: {}, edits: [[[host.serversKey, SERVER], undefined]] } : NO_CHANGE;

/** One edit for each value that `wanted` has and `fields` lacks. */
const differences = (fields: Fields, wanted: Fields): ReadonlyArray<Edit> =>
  Object.entries(wanted).flatMap(([key, value]): ReadonlyArray<Edit> => {
    if (Predicate.isObject(value) && key in fields)
      return differences(objectAt(fields, key), value).map(([path, inner]) => [[key, ...path], inner]);
    return isDeepStrictEqual(fields[key], value) ? [] : [[[key], value]];
  });
