import { isBuiltin } from "node:module";
import { join } from "node:path";
import type { Rolldown } from "tsdown";
import { LIBRARIES, type Package, ROOT } from "../packages.ts";

const packageOf = (specifier: string): string => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");

/**
 * Fails a library's build if its code or types import a package that its users would not get,
 * or if it bundles a second copy of Effect or of another library, whose classes would differ from the first's.
 */
export const libraryBoundary = (library: Package): Rolldown.Plugin => ({
  name: "library-boundary",
  generateBundle(_options, bundle) {
    const declared = { ...library.dependencies, ...library.peerDependencies, ...library.optionalDependencies };
    const chunks = Object.values(bundle).filter((output) => output.type === "chunk");
    const imported = chunks
      .flatMap((chunk) => [...chunk.imports, ...chunk.dynamicImports])
      .filter((specifier) => !(specifier in bundle || specifier.startsWith(".") || isBuiltin(specifier)))
      .map(packageOf);
    // An entry counts even when it only passes names on, and so leaves no code in a chunk.
    const reached = new Set(this.getModuleIds());
    const copied = LIBRARIES.filter(
      ({ folder, name }) =>
        name !== library.name &&
        ["index.ts", "internal.ts"].some((file) => reached.has(join(ROOT, folder, "src", file))),
    ).map(({ name }) => name);
    if ([...reached].some((id) => /[\\/]node_modules[\\/]effect[\\/]/.test(id))) copied.push("effect");
    const missing = new Set([...imported, ...copied].filter((name) => !(name in declared)));
    if (missing.size > 0) this.error(`${library.name} needs ${[...missing].join(", ")}, which is not a dependency.`);
  },
});
