import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { Wrapper } from "../../containment/launch.ts";
import type { MountedLayer } from "../../layers/layer.ts";
import type { Layers } from "../fence.ts";

/**
 * Overlays are mounted in a namespace around bubblewrap or, from 0.11 on, by bubblewrap itself. Only the first way can
 * make one `volatile`. Without that, its unmounting waits until all that any program wrote to the disk is flushed.
 */
export const OVERLAY_METHODS = ["unshare", "bwrap"];

/** The programs for the first way. */
export interface MountTools {
  readonly unshare: string;
  readonly mount: string;
}

const foldersOf = ({ lower, upper }: MountedLayer): ReadonlyArray<string> => [...(upper ? [upper] : []), ...lower];

/** Also makes the folders that the overlay needs, and throws when it cannot. */
export const layerOptions = (layer: MountedLayer, method: Layers["method"]): ReadonlyArray<string> => {
  const { path, lower, upper, stage } = layer;
  const [only = "", ...more] = foldersOf(layer);
  const bind = (source: string): ReadonlyArray<string> => [upper ? "--bind" : "--ro-bind", source, path];
  if (more.length === 0) return bind(only);
  const work = join(stage, "work");
  mkdirSync(work, { recursive: true });
  if (method === "bwrap") {
    const sources = lower.toReversed().flatMap((folder) => ["--overlay-src", folder]);
    return [...sources, ...(upper ? ["--overlay", upper, work, path] : ["--ro-overlay", path])];
  }
  // `mount` is given these links, since a comma, a colon or a backslash in a path would be read as syntax.
  for (const [index, folder] of foldersOf(layer).entries()) symlinkSync(folder, join(stage, String(index)));
  mkdirSync(join(stage, "merged"));
  return bind(join(stage, "merged"));
};

/** Takes the tools, then a folder and its options for each overlay, up to `--`. Then it runs the rest. */
const MOUNT = `mount=$0; while [ "$1" != -- ]; do
cd "$1" && "$mount" -n -t overlay -o "$2" overlay merged || exit; shift 2; done; shift; exec "$@"`;

/** Puts the first way's mounts before a fence. The inner `unshare` gives the user their own ids back. */
export const withOverlays = (fence: Wrapper, { method, mounted }: Layers, { unshare, mount }: MountTools): Wrapper => {
  const overlays = mounted.filter((layer) => foldersOf(layer).length > 1);
  if (method !== "unshare" || overlays.length === 0) return fence;
  const pairs = overlays.flatMap((layer) => {
    const lower = [...foldersOf(layer).keys()].slice(layer.upper ? 1 : 0).join(":");
    return [layer.stage, `lowerdir=${lower},${layer.upper ? "upperdir=0,workdir=work,volatile," : ""}userxattr`];
  });
  const asUser = [unshare, "--user", `--map-user=${process.getuid?.()}`, `--map-group=${process.getgid?.()}`];
  const asRoot = [unshare, "--user", "--map-root-user", "--mount"];
  return { argv: [...asRoot, "/bin/sh", "-c", MOUNT, mount, ...pairs, "--", ...asUser, ...fence.argv] };
};
