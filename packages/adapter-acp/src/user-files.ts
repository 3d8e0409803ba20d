import { isAbsolute, join } from "node:path";
import type { LoginHost, PluginFailure } from "@pi-cli-subagent/plugin-host";

export type Json = Readonly<Record<string, unknown>>;

export const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A field of another type counts as absent. */
export const object = (value: unknown): Json => (isObject(value) ? value : {});
export const text = (value: unknown): string | undefined => (typeof value === "string" && value) || undefined;
export const texts = (value: unknown): ReadonlyArray<string> =>
  Array.isArray(value) ? value.flatMap((item) => text(item) ?? []) : [];

/** The folder that `variable` names, or else `usual` in the home folder. */
export const userFolder = (host: LoginHost, variable: string, usual: string): string => {
  const moved = host.variable(variable);
  return moved && isAbsolute(moved) ? moved : join(host.home, usual);
};

/** Those of these variables that are set. */
export const pick = (host: LoginHost, names: ReadonlyArray<string>): Record<string, string> =>
  Object.fromEntries(names.flatMap((name) => (host.variable(name) ? [[name, host.variable(name) ?? ""]] : [])));

/** JSON as people save it, with comments, trailing commas or a byte order mark. `undefined` if it is no object. */
export const parseJsonc = (content: string): Json | undefined => {
  const bare = content
    .replace(/("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\/|^\ufeff/g, "$1")
    .replace(/("(?:[^"\\]|\\.)*")|,(?=\s*[}\]])/g, "$1");
  try {
    const value: unknown = JSON.parse(bare.trim() || "{}");
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
};

/** Broken settings fail the run, since going on without them could send the task to another provider. */
export const parseSettings = (content: string | undefined, source: string): Json =>
  parseJsonc(content ?? "") ?? badSettings(`${source} is not a valid JSON object.`);

export const readSettings = async (host: LoginHost, path: string): Promise<Json> =>
  parseSettings(await host.readFile(path), path);

export const badSettings = (message: string): never => {
  throw {
    kind: "agent-error",
    message,
    hint: "Mend it. The agent's login and model are read from there.",
  } satisfies PluginFailure;
};

/** Whether the proxy can take this as a base address. */
export const isAddress = (value: string): boolean => /^https?:\/\/[^{}]+$/.test(value) && URL.canParse(value);
