import { importsIn, resolveImport, type Source } from "../sources.ts";

/** One line for each import that closes a circle. Imports of types and dynamic imports count too. */
export const cycleProblems = (sources: ReadonlyArray<Source>): string[] => {
  const graph = new Map(
    sources.map(({ path, text }) => [
      path,
      new Set(importsIn(text).flatMap(({ specifier }) => resolveImport(path, specifier) ?? [])),
    ]),
  );
  const visited = new Set<string>();
  const visit = (path: string, trail: ReadonlyArray<string>): string[] => {
    const start = trail.indexOf(path);
    if (start !== -1) return [`These import each other in a circle: ${[...trail.slice(start), path].join(" → ")}`];
    if (visited.has(path)) return [];
    visited.add(path);
    return [...(graph.get(path) ?? [])].flatMap((next) => visit(next, [...trail, path]));
  };
  return sources.flatMap(({ path }) => visit(path, []));
};
