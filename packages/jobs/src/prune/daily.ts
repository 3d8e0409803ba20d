import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { onDisk, writeAtomic } from "@pi-cli-subagent/system";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type { Services } from "../call/user.ts";
import { stateFolders } from "../stored/folders.ts";
import { DAY_MS } from "./leftovers.ts";
import { pruneFrom } from "./prune.ts";

/**
 * Prunes once a day, beside a call. The marker is empty once that is done.
 * When the call ends first, the marker names the run that was reached, and the next call goes on from there.
 */
export const pruneDaily: Effect.Effect<void, never, Services> = Effect.gen(function* () {
  const marker = join((yield* stateFolders).runs, ".pruned");
  const last = yield* onDisk("prune", () =>
    existsSync(marker) ? { at: statSync(marker).mtimeMs, after: readFileSync(marker, "utf8") } : { at: 0, after: "" },
  );
  if (last.after === "" && Math.abs((yield* Clock.currentTimeMillis) - last.at) < DAY_MS) return;
  let reached = last.after || "0";
  const reach = (name: string): void => {
    reached = name;
  };
  yield* Effect.onExit(pruneFrom({ after: last.after, reach }, {}), (exit) =>
    Effect.ignore(writeAtomic(marker, exit._tag === "Success" ? "" : reached)),
  );
}).pipe(Effect.ignore);
