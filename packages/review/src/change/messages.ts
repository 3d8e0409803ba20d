import { type GitSteps, gitFields } from "@pi-cli-subagent/git";
import * as Effect from "effect/Effect";
import type { Range } from "./range.ts";
import type { Snapshot } from "./snapshot.ts";

const MAX_COMMITS = 50;

export interface Messages {
  /** Of the newest commits, newest first. Each starts with its commit's short id. */
  readonly texts: ReadonlyArray<string>;
  readonly hasMore: boolean;
}

/** The messages of the commits in a change. They are read in the snapshot, where no setting of the user's applies. */
export const readMessages = Effect.fnUntraced(function* ({ own }: Snapshot, { base, tip }: Range): GitSteps<Messages> {
  if (tip === undefined || tip === base) return { texts: [], hasMore: false };
  const args = ["log", "-z", "--format=%h %B", `--max-count=${MAX_COMMITS + 1}`, tip, ...(base ? [`^${base}`] : [])];
  const texts = yield* gitFields([...args, "--"], own);
  return { texts: texts.slice(0, MAX_COMMITS), hasMore: texts.length > MAX_COMMITS };
});
