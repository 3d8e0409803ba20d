import { isDeepStrictEqual } from "node:util";
import { type Host, RunError } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import * as Struct from "effect/Struct";
import { MANAGED_CONFIG, readLayer } from "../config.ts";
import { type Table, tableOf } from "../table.ts";

const REQUIREMENTS = "/etc/codex/requirements.toml";

/** An administrator's files silently override our arguments, so a run is refused if they change a guard. */
export const checkManaged = Effect.fnUntraced(function* (
  host: Host,
  managed: Table,
  ours: Table,
): Effect.fn.Return<void, RunError> {
  const guards = Struct.omit(ours, ["analytics"]);
  const { features } = yield* readLayer(host, REQUIREMENTS);
  const changes = {
    [MANAGED_CONFIG]: [...("sandbox_mode" in managed ? ["sandbox_mode"] : []), ...conflicts(managed, guards)],
    [REQUIREMENTS]: conflicts({ features }, guards),
  };
  for (const [file, keys] of Object.entries(changes)) {
    if (keys.length === 0) continue;
    return yield* new RunError({
      kind: "guard-unavailable",
      message: `${file} overrides what confines a run: ${keys.join(", ")}.`,
      hint: "Ask its administrator to move those keys to /etc/codex/config.toml, where they are defaults.",
    });
  }
});

const conflicts = (theirs: Table, ours: Table): ReadonlyArray<string> =>
  Object.entries(ours).flatMap(([key, value]) => {
    if (!Object.hasOwn(theirs, key)) return [];
    if (Predicate.isObject(value)) return conflicts(tableOf(theirs[key]), value).map((inner) => `${key}.${inner}`);
    return isDeepStrictEqual(theirs[key], value) ? [] : [key];
  });
