import { InvalidRequest, Sandbox } from "@pi-cli-subagent/core";
import { projectRoot } from "@pi-cli-subagent/git";
import { findEntries, type RunRecord, readRecord } from "@pi-cli-subagent/runs";
import { newestGroup } from "@pi-cli-subagent/runs/internal";
import { resolveUserPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { CallError } from "../result.ts";
import { stateFolders } from "./folders.ts";

/** No id can be this, since ids are hexadecimal. */
const LAST = "last";

/** Turns `last` into the id of the newest call in the repository that holds `cwd`. Any other id stays as it is. */
export const resolveId = Effect.fnUntraced(function* (
  id: string,
  cwd = ".",
): Effect.fn.Return<string, CallError, Sandbox> {
  if (id !== LAST) return id;
  const root = projectRoot(resolveUserPath((yield* Sandbox).host.home, ".", cwd));
  const newest = yield* newestGroup((yield* stateFolders).runs, root);
  if (newest !== undefined) return newest;
  const message = `"${LAST}" stands for the newest call in ${root}, and there is none.`;
  return yield* new InvalidRequest({
    message,
    hint: "Give an id. `subagent list` shows the runs of every repository.",
  });
});

export const find = Effect.fnUntraced(function* (
  id: string,
  cwd?: string,
): Effect.fn.Return<Effect.Success<ReturnType<typeof findEntries>>, CallError, Sandbox> {
  return yield* findEntries((yield* stateFolders).runs, yield* resolveId(id, cwd));
});

/** The one run that `id` names. A group of one will do. */
export const findRun = Effect.fnUntraced(function* (
  id: string,
  cwd?: string,
): Effect.fn.Return<RunRecord, CallError, Sandbox> {
  const { entries } = yield* find(id, cwd);
  if (entries.length === 1) return yield* readRecord(entries[0]);
  const message = `${id} is a group of ${entries.length} runs, and this takes one run.`;
  return yield* new InvalidRequest({ message, hint: `Give one of: ${entries.map((entry) => entry.id).join(", ")}.` });
});
