import { readlinkSync } from "node:fs";
import { isAbsolute, join, resolve, sep } from "node:path";
import { attempt } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { RunError } from "../model/errors.ts";
import type { Warning } from "../model/outcome.ts";
import type { Access, Policy, View } from "../model/sandbox.ts";

/** As many links as Linux follows in one path. */
const LINK_LIMIT = 40;

/**
 * A mask covers the place that a link leads to. This warns of that, since a repository could otherwise hide its own
 * code from a reviewer, and refuses the run where that place cannot be known.
 */
export const checkMaskedLinks = (
  { root, cwd }: Policy,
  masks: Access["masks"] = [],
  view: Pick<View, "realPath" | "onDisk">,
): Effect.Effect<ReadonlyArray<Warning>, RunError> => {
  const paths = masks.map(({ path }) => resolve(cwd, path)).filter((path) => path.startsWith(root + sep));
  const unknown = paths.find((path) => cannotFollow(path, view.onDisk));
  if (unknown !== undefined) {
    return Effect.fail(
      new RunError({
        kind: "guard-unavailable",
        message: `${unknown} must be hidden from this agent, and cannot be: a link leads it through /proc, or through a name that is not UTF-8.`,
        hint: "Remove the link, or choose another agent.",
      }),
    );
  }
  return Effect.succeed(
    paths.flatMap((path) => {
      const real = view.realPath(path) ?? path;
      const message = `${path} must be hidden from this agent, and is a link, so the agent cannot see ${real} either.`;
      return real === path ? [] : [{ kind: "masked-link", message }];
    }),
  );
};

/** A link to `/proc/self/cwd/x` leads to one place for us, and to another for the agent. */
const cannotFollow = (path: string, onDisk: View["onDisk"]): boolean => {
  const names = path.split("/");
  let [at, links] = ["/", 0];
  for (let name = names.shift(); name !== undefined && links <= LINK_LIMIT; name = names.shift()) {
    const next = join(at, name);
    const target = attempt(() => readlinkSync(onDisk(next)));
    if (next === "/proc" || target?.includes("\ufffd")) return true;
    if (target === undefined) at = next;
    else {
      links += 1;
      if (isAbsolute(target)) at = "/";
      names.unshift(...target.split("/"));
    }
  }
  return false;
};
