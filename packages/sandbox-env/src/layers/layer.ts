import { mkdirSync } from "node:fs";
import { join } from "node:path";

/** Shows folders, merged, at `path`. */
export interface Layer {
  readonly path: string;
  /** Topmost first. They are never written. */
  readonly sources: ReadonlyArray<string>;
  /** `keptIn` is a folder that lies on top of the sources. */
  readonly writes: "refused" | "thrown-away" | { readonly keptIn: string };
}

/** A layer for one process. A single folder needs no overlay, and is bound. */
export interface MountedLayer {
  readonly path: string;
  readonly lower: ReadonlyArray<string>;
  /** Takes the writes. Without it they are refused. */
  readonly upper: string | undefined;
  /** An empty folder on the file system of `upper`, for the overlay's own use. */
  readonly stage: string;
}

/** Makes the folders that one process's layers need, inside `folder`. It throws. */
export const prepareLayers = (layers: ReadonlyArray<Layer>, folder: string): ReadonlyArray<MountedLayer> =>
  layers.map(({ path, sources, writes }, index) => {
    const stage = join(folder, String(index));
    const upper = writes === "refused" ? undefined : writes === "thrown-away" ? `${stage}-writes` : writes.keptIn;
    if (writes === "thrown-away" && upper) mkdirSync(upper, { recursive: true });
    return { path, lower: sources, upper, stage };
  });
