import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { attempt, kindOf, realPath, textOf } from "@pi-cli-subagent/system";

/** How to ask a version manager which program one of its shims stands for. */
export type Question = readonly [manager: string, ...args: string[]];

/** By the name of the one program that all of a manager's shims link to. */
const LINKED: Readonly<Record<string, (target: string) => string>> = {
  mise: (target) => target,
  "volta-shim": (target) => join(dirname(target), "volta"),
  "aqua-proxy": () => "aqua",
};

/** The last line of a shim of asdf, or of rbenv and its copies for other languages: pyenv, nodenv and the rest. */
const SCRIPT = /^exec (?:"([^"]+)"|(\S+)) exec /m;
const SCRIPT_BYTES = 64 * 1024;

/** A shim runs whichever program the files in its working folder choose. `undefined` for any other file. */
export const recogniseShim = (file: string): Question | undefined => {
  const real = realPath(file);
  if (real === undefined) return undefined;
  const name = basename(real);
  if (Object.hasOwn(LINKED, name) && name !== basename(file)) {
    return [LINKED[name]?.(real) ?? real, "which", basename(file)];
  }
  if (basename(dirname(real)) !== "shims") return undefined;
  const proto = join(real, "../../bin/proto");
  if (kindOf(proto) === "file") return [proto, "bin", name];
  const isSmall = (attempt(() => statSync(real).size) ?? 0) <= SCRIPT_BYTES;
  const [, quoted, bare] = (isSmall && SCRIPT.exec(textOf(real) ?? "")) || [];
  const manager = quoted ?? bare;
  return manager === undefined ? undefined : [manager, "which", name];
};

/** Volta and aqua call theirs `bin`. */
export const isShimFolder = (folder: string): boolean =>
  basename(folder) === "shims" || ["volta-shim", "../aqua-proxy"].some((name) => kindOf(join(folder, name)) === "file");
