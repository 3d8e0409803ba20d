// Works out the edits to the stop hook. Claude Code and Codex keep hooks in the same form.
import { isPlainPath, objectAt, shellWord } from "@pi-cli-subagent/system";
import type { JsonPath } from "./edit-json.ts";
import { type Launcher, recognise, withConfig } from "./launcher.ts";
import { NO_CHANGE, type Plan } from "./server-entry.ts";
import { type Edit, type SettingsFile, valueAt } from "./settings-file.ts";
import type { HostName } from "./types.ts";

/** The hook gives up by itself before this. */
const TIMEOUT_S = 900;
const STOP = ["hooks", "Stop"];

const SHELL_WORD = /(?:"[^"]*"|'[^']*'|\\.|[^\s"'\\])+/g;
const QUOTED = /"([^"]*)"|'([^']*)'|\\(.)/g;
const unquote = (word: string): string => word.replace(QUOTED, "$1$2$3");
const quote = (word: string): string => (isPlainPath(word) ? word : shellWord(word));

export interface StopHook extends NonNullable<ReturnType<typeof recognise>> {
  readonly path: JsonPath;
  readonly command: string;
  /** The user has joined other commands to ours, so it is neither written again nor removed. */
  readonly isCompound: boolean;
}

const listAt = (values: unknown, path: JsonPath): ReadonlyArray<unknown> => {
  const found = valueAt(values, path);
  return Array.isArray(found) ? found : [];
};

export const findStopHooks = ({ values }: SettingsFile, launcher?: Launcher): ReadonlyArray<StopHook> =>
  listAt(values, STOP).flatMap((group, index) =>
    listAt(group, ["hooks"]).flatMap((hook, position) => {
      const command = String(objectAt(hook).command);
      const ours = recognise((command.match(SHELL_WORD) ?? []).map(unquote), "hook", launcher);
      if (!ours || !/^stop\b/.test(ours.rest[1] ?? "")) return [];
      const isCompound = /[;&|\n]/.test(command.replace(QUOTED, "").trim());
      return [{ ...ours, command, isCompound, path: [...STOP, index, "hooks", position] }];
    }),
  );

/** A hook that is there keeps its timeout, and the agents and flags that the user has added to it. */
export const addStopHook = (host: HostName, file: SettingsFile, launcher: Launcher): Plan => {
  const [hook] = findStopHooks(file, launcher);
  const [start, config] = [launcher.start.map(quote), launcher.config.map(quote)];
  if (!hook) {
    const values = { command: [...start, "hook stop --host", host, ...config].join(" "), timeout: TIMEOUT_S };
    const group = { hooks: [{ type: "command", ...values }] };
    return { action: "add", values, edits: [[[...STOP, listAt(file.values, STOP).length], group]] };
  }
  const rest = (hook.command.match(SHELL_WORD) ?? []).slice(hook.start.length);
  const command = [...start, ...withConfig(rest, config)].join(" ");
  const values = {
    ...(!hook.isWrapped && !hook.isCompound && command !== hook.command && { command }),
    // The host's default may end the hook in the middle of a review.
    ...(valueAt(file.values, [...hook.path, "timeout"]) === undefined && { timeout: TIMEOUT_S }),
  };
  const edits = Object.entries(values).map(([key, value]): Edit => [[...hook.path, key], value]);
  return edits.length > 0 ? { action: "update", values, edits } : NO_CHANGE;
};

/** A group, and the list and the table around it, go too once they hold nothing else. */
export const removeStopHooks = (file: SettingsFile, launcher?: Launcher): Plan => {
  const hooks = findStopHooks(file, launcher).filter(({ isCompound }) => !isCompound);
  const holdsOnlyOurs = (path: JsonPath): boolean =>
    path.length === 5
      ? hooks.some((hook) => String(hook.path) === String(path))
      : path.length === 3
        ? holdsOnlyOurs([...path, "hooks"])
        : hooks.some((hook) => `${hook.path},`.startsWith(`${path},`)) &&
          Object.keys(Object(valueAt(file.values, path))).every((key) => holdsOnlyOurs([...path, key]));
  const outermost = hooks.map(({ path }) => [1, 2, 3].map((depth) => path.slice(0, depth)).find(holdsOnlyOurs) ?? path);
  // From the last to the first, so that no removal moves a later one.
  const edits = [...new Map(outermost.map((path) => [String(path), path])).values()]
    .reverse()
    .map((path): Edit => [path, undefined]);
  return edits.length > 0 ? { action: "remove", values: {}, edits } : NO_CHANGE;
};
