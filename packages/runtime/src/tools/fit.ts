import type { Outcome } from "@pi-cli-subagent/core";
import { tagged } from "@pi-cli-subagent/jobs";
import * as Predicate from "effect/Predicate";
import { cut, cutAnswer, endOf, largest, RESULT_LIMIT, readOn, sizeOf, startOf } from "./cut.ts";
import { type ToolDetails, withNote } from "./result.ts";

const WARNINGS = 10;

/**
 * The details within `RESULT_LIMIT`, in the same shape, for a host that shows them to its model. A client that had to
 * cut them itself would break the JSON, and could lose the status or the id.
 */
export const fitDetails = (details: ToolDetails): ToolDetails => {
  if (sizeOf(details) <= RESULT_LIMIT) return details;
  const dataSizes = details.runs.map(({ data }) => sizeOf(data));
  const within = (room: number): ToolDetails => shrink(details, dataSizes, room);
  return within(largest(RESULT_LIMIT, (room) => sizeOf(within(room)) <= RESULT_LIMIT));
};

/** `room` is the bytes for each answer. Lists and lesser texts shrink with it. */
const shrink = (details: ToolDetails, dataSizes: ReadonlyArray<number>, room: number): ToolDetails => {
  const { runs, diff, note, offset = 0 } = details;
  const [id = "", groupId = ""] = [runs[0]?.id, runs[0]?.groupId];
  const given = tagged(details);
  const report = given.kind === "review" ? given.report : undefined;
  const shrunk = runs.map((run, index): Outcome => {
    const { workspace, warnings, guards } = run;
    const check = workspace?.check && { ...workspace.check, output: endOf(workspace.check.output, textRoom(room)) };
    const rest = { ...run, text: "", data: null, workspace: workspace && { ...workspace, check: check ?? null } };
    return {
      ...shorten(rest, room),
      text: cutAnswer(run, room, given.kind !== "runs" || diff ? 0 : offset),
      // Part of a value would no longer match its schema.
      data: (dataSizes[index] ?? 0) <= room ? run.data : null,
      warnings: shorten(warnings.slice(0, WARNINGS), Math.min(room, WARNINGS * 100)),
      guards,
    };
  });
  const result = {
    ...shorten({ ...details, runs: [] }, room),
    ...(report && { reviewers: report.reviewers.map((reviewer) => shorten(reviewer, room)) }),
    ...(diff && {
      diff: { ...shorten({ ...diff, patch: "" }, room), patch: cut(diff.patch, room, { action: "diff", id, offset }) },
    }),
    ...(note !== undefined && { note }),
    runs: shrunk,
  };
  const shown = offset + listRoom(room);
  return withNote(
    result,
    "This was shortened to fit: long texts and lists are cut.",
    shrunk.some(({ data }, index) => data === null && runs[index]?.data !== null) &&
      "A run's data was too large, and is left out. Its text is the same value as JSON.",
    ...(["setAside", "gone"] as const).map((list) => {
      const { length } = report?.[list] ?? [];
      return length > listRoom(room) && `${list} stops at ${listRoom(room)} of ${length}.`;
    }),
    given.kind !== "runs" &&
      given.report.findings.length > listRoom(room) &&
      `The findings stop at ${shown} of ${offset + given.report.findings.length}. ${readOn({ action: "show", id: groupId, offset: shown })}`,
  );
};

const textRoom = (room: number): number => Math.max(100, Math.min(room, 4000));
const listRoom = (room: number): number => Math.max(1, Math.floor(room / 100));

/** The same value with every long text and list in it cut. */
const shorten = <A>(value: A, room: number): A => {
  const walk = (part: unknown): unknown => {
    if (Array.isArray(part)) return part.slice(0, listRoom(room)).map(walk);
    if (Predicate.isObject(part))
      return Object.fromEntries(Object.entries(part).map(([key, field]) => [key, walk(field)]));
    if (typeof part !== "string") return part;
    const start = startOf(part, textRoom(room));
    return start.length < part.length ? `${start}…` : part;
  };
  return walk(value) as A;
};
