import * as Effect from "effect/Effect";
import type { GitSteps } from "./error.ts";
import { joinNul } from "./output.ts";
import { gitText } from "./run.ts";
import type { GitOptions } from "./spawn.ts";

/** The name of each path's `filter` attribute, for the paths that have one. */
export const filtersOf = Effect.fnUntraced(function* (
  paths: ReadonlyArray<string>,
  options: GitOptions,
  flags: ReadonlyArray<string> = [],
): GitSteps<Map<string, string>> {
  if (paths.length === 0) return new Map();
  const args = ["check-attr", ...flags, "-z", "--stdin", "filter"];
  const text = yield* gitText(args, { ...options, input: joinNul(paths) });
  const all = [...text.matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)];
  return new Map(
    all.flatMap(([, path = "", name = ""]) => (/^(unspecified|unset|set|)$/.test(name) ? [] : [[path, name]])),
  );
});
