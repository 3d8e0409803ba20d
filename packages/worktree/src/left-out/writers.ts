import type { Stats } from "node:fs";
import { lstat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type FileError, onDisk } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Period, State } from "../state.ts";
import type { Layout } from "../worktree.ts";

/** The time by the file system's own clock, which is coarser than ours and may be another machine's. */
export const diskTime = ({ folder }: Layout): Effect.Effect<number, FileError> =>
  onDisk("save the worktree's state", async () => {
    const clock = join(folder, "clock");
    await writeFile(clock, "0");
    return (await lstat(clock)).ctimeMs;
  });

/** The state in which setup or the check is about to write. */
export const beginPeriod = (layout: Layout, state: State, writer: "setup" | "check"): Effect.Effect<State, FileError> =>
  Effect.map(diskTime(layout), (since) => ({ ...state, writer, since }));

/** The state once setup or the check has ended, with the period in which it wrote. */
export const endPeriod = (layout: Layout, { since, ...state }: State): Effect.Effect<State, FileError> =>
  Effect.map(diskTime(layout), (to) => {
    const { writer, periods = [] } = state;
    const ended = writer === "agent" || since === undefined ? [] : [{ writer, from: since, to }];
    return { ...state, writer: "agent", periods: [...periods, ...ended] };
  });

/** Who changed a file last. No program can set a file's `ctime`, and on a period's edge it counts as the agent's. */
export const writerOf = ({ periods = [] }: State, { ctimeMs }: Pick<Stats, "ctimeMs">): Period["writer"] | "agent" =>
  periods.find(({ from, to }) => from < ctimeMs && ctimeMs < to)?.writer ?? "agent";
