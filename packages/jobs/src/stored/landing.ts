import { existsSync } from "node:fs";
import { join } from "node:path";
import type { RunRecord } from "@pi-cli-subagent/runs";
import { writeAtomic } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { worktreePathOf } from "./notes.ts";

/** What the user has done with a run's change. One that was applied and then discarded stays `applied`. */
export type Landing = "applied" | "discarded";

/** In the run's record, which outlasts the worktree and which `list` reads anyway. */
const APPLIED = "applied";

export const markApplied = ({ entry }: RunRecord): Effect.Effect<void> =>
  Effect.ignore(writeAtomic(join(entry.folder, APPLIED), ""));

export const landingOf = ({ entry, stored }: RunRecord): Landing | undefined => {
  const path = worktreePathOf(stored);
  if (path === undefined) return undefined;
  if (existsSync(join(entry.folder, APPLIED))) return "applied";
  return existsSync(path) ? undefined : "discarded";
};
