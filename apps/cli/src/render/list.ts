import { basename } from "node:path";
import type { Outcome } from "@pi-cli-subagent/core";
import { checkResult, viewStatus } from "@pi-cli-subagent/presentation";
import { formatDuration, oneLine } from "@pi-cli-subagent/system";
import type { Screen } from "../terminal.ts";

const AGES = [
  [86_400_000, "d"],
  [3_600_000, "h"],
  [60_000, "m"],
  [1000, "s"],
] as const;
const TITLE_ROOM = 20;

type Row = Outcome & { readonly landing?: string | undefined };

const age = (ms: number): string => {
  const [unit, letter] = AGES.find(([length]) => ms >= length) ?? [1000, "s"];
  return `${Math.max(0, Math.floor(ms / unit))}${letter}`;
};

/** A follow-up names its parent here, where no terminal is too narrow for it. */
const taskOf = ({ resumedFrom, title }: Row): string => (resumedFrom ? `↳ ${resumedFrom.slice(0, 6)} ${title}` : title);

/** A table that gives up its later columns on a narrow terminal, to leave room for the task. An empty one is left out. */
export const listText = (screen: Screen, runs: ReadonlyArray<Row>, now: number): string => {
  if (runs.length === 0) return "";
  const columns: ReadonlyArray<readonly [string, (run: Row) => string]> = [
    ["RUN", ({ id }) => id],
    ["STATUS", (run) => viewStatus(run).label],
    ["AGENT", ({ agent, mode }) => oneLine(agent, 16) + (mode === "write" ? " (write)" : "")],
    ["CHECK", (run) => checkResult(run) ?? ""],
    ["CHANGE", ({ landing }) => landing ?? ""],
    ["AGE", ({ startedAt }) => age(now - Date.parse(startedAt))],
    ["GROUP", ({ groupId }) => groupId],
    ["TOOK", ({ durationMs }) => formatDuration(durationMs)],
    ["FOLDER", ({ cwd, mode }) => (mode === "write" ? "(worktree)" : oneLine(basename(cwd), 20))],
  ];
  let room = screen.isTerminal ? screen.columns() : Number.POSITIVE_INFINITY;
  const shown = columns.flatMap(([heading, cell], index) => {
    const cells = [heading, ...runs.map(cell)];
    if (!cells.slice(1).some(Boolean)) return [];
    const width = cells.reduce((most, { length }) => Math.max(most, length), 0) + 2;
    if (index > 1 && room - width < TITLE_ROOM) return [];
    room -= width;
    return [cells.map((text) => text.padEnd(width))];
  });
  const heading = screen.paint("dim", `${shown.map(([text]) => text).join("")}TASK`);
  const rows = runs.map((run, index) => {
    const [id, status = "", ...rest] = shown.map((cells) => cells[index + 1]);
    return [
      id,
      screen.paint(viewStatus(run).color, status),
      ...rest,
      oneLine(taskOf(run), Math.max(4, Math.min(room, 80))),
    ].join("");
  });
  return `${[heading, ...rows].join("\n")}\n`;
};
