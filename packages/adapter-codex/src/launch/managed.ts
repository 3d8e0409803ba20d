import { isDeepStrictEqual } from "node:util";
import { RunError } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import * as Struct from "effect/Struct";
import { MANAGED_CONFIG } from "../config.ts";
import { type Table, tableOf } from "../table.ts";

/** Codex lays an administrator's file over our arguments without a word, so a guard that it changes is no guard. */
export const checkManaged = (managed: Table, ours: Table): Effect.Effect<void, RunError> => {
  const guards = Struct.omit(ours, ["analytics", "project_root_markers"]);
  const changed = [...("sandbox_mode" in managed ? ["sandbox_mode"] : []), ...conflicts(managed, guards)];
  return changed.length === 0
    ? Effect.void
    : Effect.fail(
        new RunError({
          kind: "guard-unavailable",
          message: `${MANAGED_CONFIG} overrides what confines a run: ${changed.join(", ")}.`,
          hint: "Ask its administrator to move those keys to /etc/codex/config.toml, where they are defaults.",
        }),
      );
};

const conflicts = (theirs: Table, ours: Table): ReadonlyArray<string> =>
  Object.entries(ours).flatMap(([key, value]) => {
    if (!Object.hasOwn(theirs, key)) return [];
    if (Predicate.isObject(value)) return conflicts(tableOf(theirs[key]), value).map((inner) => `${key}.${inner}`);
    return isDeepStrictEqual(theirs[key], value) ? [] : [key];
  });
