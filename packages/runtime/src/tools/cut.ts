import type { Outcome } from "@pi-cli-subagent/core";

/** For one result, in bytes of JSON. Claude Code and Codex each stop showing the model a result near 48,000. */
export const RESULT_LIMIT = 40_000;

export const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** The largest whole number up to `most` that fits, or else 0. */
export const largest = (most: number, fits: (size: number) => boolean): number => {
  if (fits(most)) return most;
  let [low, high] = [0, most - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
};

/** As much of the start as takes this many bytes inside a JSON string, in whole characters. */
export const startOf = (text: string, bytes: number): string => {
  const start = (length: number): string =>
    length < text.length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, "") : text;
  return start(largest(Math.min(text.length, bytes), (length) => sizeOf(start(length)) - 2 <= bytes));
};

/** The same for the end. */
export const endOf = (text: string, bytes: number): string => {
  const end = (length: number): string => text.slice(text.length - length).replace(/^[\udc00-\udfff]/, "");
  return end(largest(Math.min(text.length, bytes), (length) => sizeOf(end(length)) - 2 <= bytes));
};

/** Where the whole of a text is. `offset` is how much of it was skipped. */
export interface Source {
  readonly action: "show" | "diff";
  readonly id: string;
  readonly offset: number;
}

export const readOn = ({ action, id, offset }: Source): string =>
  `dispatch_runs with action "${action}", id "${id}" and offset ${offset} reads on; \`subagent ${action} ${id}\` prints the whole.`;

export const cut = (text: string, bytes: number, source: Source): string => {
  const start = startOf(text, bytes);
  if (start.length === text.length) return text;
  const offset = source.offset + start.length;
  return `${start}\n[Cut at ${offset} of ${source.offset + text.length} characters. ${readOn({ ...source, offset })}]`;
};

export const cutAnswer = ({ id, text }: Outcome, bytes: number, offset: number): string =>
  cut(text, bytes, { action: "show", id, offset });
