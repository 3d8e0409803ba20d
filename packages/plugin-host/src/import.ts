import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { objectAt } from "@pi-cli-subagent/system";
import * as Predicate from "effect/Predicate";

const EXTENSIONS = [".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"];

/** A plugin's default export. `from` is the settings' folder; the current folder and the repository never count. */
export const importPlugin = async (source: string, from: string): Promise<unknown> => {
  const file = await locate(source, resolve(from));
  const loaded: unknown = /\.[cm]?ts$/.test(file)
    ? await importTypeScript(file)
    : await import(pathToFileURL(file).href);
  const value = Predicate.hasProperty(loaded, "default") ? loaded.default : undefined;
  // CommonJS that a compiler made from a module has its default one level down.
  return Predicate.hasProperty(value, "__esModule") && Predicate.hasProperty(value, "default") ? value.default : value;
};

const locate = async (source: string, from: string): Promise<string> => {
  const path = resolve(from, source);
  const isPath = isAbsolute(source) || /^\.\.?([/\\]|$)/.test(source);
  if (isPath && existsSync(path) && statSync(path).isFile()) return path;
  const { resolveModulePath } = await import("exsolve");
  const find = (id: string, folder: string): string | undefined =>
    resolveModulePath(id, {
      from: pathToFileURL(join(folder, sep)),
      extensions: EXTENSIONS,
      suffixes: ["", "/index"],
      try: true,
      cache: false,
    });
  if (isPath) {
    const manifest = join(path, "package.json");
    const { name, exports, main } = objectAt(existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")));
    // A package can import itself by name, which is how its `exports` are read.
    const entry = exports && typeof name === "string" ? name : resolve(path, typeof main === "string" ? main : ".");
    const file = find(isAbsolute(entry) ? pathToFileURL(entry).href : entry, path);
    if (file) return file;
    throw new Error(`there is no module at ${path}.`);
  }
  const local = find(source, from);
  if (local) return local;
  const { npm } = (await import("global-directory")).default;
  const global = find(source, dirname(npm.packages));
  if (global) return global;
  const advice = existsSync(path) ? ` For the file of that name, write "./${source}".` : "";
  throw new Error(`no such package is installed in ${from} or in ${npm.packages}.${advice}`);
};

/** Node 20 reads no TypeScript, and later ones read only some, and none under `node_modules`. */
const importTypeScript = async (file: string): Promise<unknown> => {
  // The static entry survives bundling. Its cache is off because it would keep code in the shared temporary folder.
  const { createJiti } = await import("jiti/static");
  return createJiti(file, { fsCache: false, interopDefault: false }).import(file);
};
