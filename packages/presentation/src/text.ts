import { UNPRINTABLE } from "@pi-cli-subagent/system";

/** `1 file`, `2 files`. */
export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

/** At most `limit` items, then `and 3 more`. */
export const firstItems = (items: ReadonlyArray<string>, limit: number, indent = ""): string[] =>
  items.length > limit ? [...items.slice(0, limit), `${indent}and ${items.length - limit} more`] : [...items];

/** The first items, as many as fit in `room` together. */
export const takeWithin = <A>(room: number, items: ReadonlyArray<A>, sizeOf: (item: A) => number): ReadonlyArray<A> => {
  let used = 0;
  const end = items.findIndex((item) => {
    used += sizeOf(item);
    return used > room;
  });
  return end === -1 ? items : items.slice(0, end);
};

/** For a patch or a name, where a control character is part of the content: it becomes `<U+001B>`. Tab and newline stay. */
export const showControls = (text: string): string =>
  text.replace(UNPRINTABLE, (mark) => `<U+${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`);

/** A name with a newline or an escape in it is shown quoted, so that it cannot pass for another. */
export const fileName = (path: string): string =>
  showControls(path) === path && !/[\n\t]/.test(path) ? path : showControls(JSON.stringify(path));

/** Rows of cells as the lines of a table. */
export const alignColumns = (rows: ReadonlyArray<ReadonlyArray<string>>): string[] => {
  const widths = rows[0]?.map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0)) ?? [];
  return rows.map((row) =>
    row.map((cell, at) => (at === row.length - 1 ? cell : cell.padEnd(widths[at] ?? 0))).join("  "),
  );
};
