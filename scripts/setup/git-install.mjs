import { lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { manifest, root } from "./toolchain.mjs";

/**
 * `npm install --global <git URL>` prepares its temporary clone with a nested install that inherits `--global`.
 * That links the clone as the package, and npm then deletes the clone. A folder in the link's place gets the files.
 */
export const keepGlobalInstall = () => {
  const { _PACOTE_NO_PREPARE_: isNested, npm_config_global: global, npm_config_global_prefix: prefix } = process.env;
  if (!isNested || global !== "true" || !prefix) return;
  const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", manifest.name);
  const isLink = lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || realpathSync(installed) !== realpathSync(root)) return;
  unlinkSync(installed);
  mkdirSync(installed);
};
