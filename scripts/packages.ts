import { globSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));

type Names = Readonly<Record<string, string>>;

export interface Package {
  /** From the top of the repository: `packages/core`. */
  readonly folder: string;
  readonly name: string;
  readonly private?: boolean;
  readonly exports?: Names;
  readonly scripts?: Names;
  readonly dependencies?: Names;
  readonly peerDependencies?: Names;
  readonly optionalDependencies?: Names;
}

/** The paths that match, from the top of the repository and with forward slashes. */
export const find = (pattern: string): string[] =>
  globSync(pattern, { cwd: ROOT })
    .map((path) => path.replaceAll(sep, "/"))
    .sort();

export const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");

export const PACKAGES: ReadonlyArray<Package> = find("{packages,apps}/*/package.json").map((path) => ({
  ...JSON.parse(read(path)),
  folder: posix.dirname(path),
}));

/** The packages that are published. The private ones are bundled into them. */
export const LIBRARIES: ReadonlyArray<Package> = PACKAGES.filter((each) => !each.private);

/** The source file behind each specifier that a package exports. */
export const ENTRIES: ReadonlyMap<string, string> = new Map(
  PACKAGES.flatMap(({ folder, name, exports = {} }) =>
    Object.entries(exports).map(([subpath, file]) => [posix.join(name, subpath), posix.join(folder, file)] as const),
  ),
);
