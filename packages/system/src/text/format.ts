import { stripVTControlCharacters } from "node:util";

/** Controls other than tab and newline, and the marks that reorder text on screen. */
export const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Text that a terminal shows and cannot obey. */
export const printable = (text: string): string => stripVTControlCharacters(text).replace(UNPRINTABLE, "");

/** The start of `text` as one printable line of at most `length` characters. */
export const oneLine = (text: string, length: number): string => {
  const start = text.trimStart();
  const seen = length * 4;
  // A CR or a form feed parts two words, so it must become a space before the controls go.
  const characters = [...printable(start.slice(0, seen).replace(/\s/g, " ")).replace(/ +/g, " ").trim()];
  const isWhole = characters.length <= length && start.trimEnd().length <= seen;
  return isWhole ? characters.join("") : `${characters.slice(0, length - 1).join("")}…`;
};

/** `850ms`, `12.3s`, `4m05s` or `2h00m`. */
export const formatDuration = (ms: number): string => {
  if (ms < 1000) return `${Math.round(ms)}ms`;
  if (ms < 59_950) return `${Number((ms / 1000).toFixed(1))}s`;
  const seconds = Math.round(ms / 1000);
  const pad = (value: number): string => String(Math.floor(value) % 60).padStart(2, "0");
  return seconds < 3600
    ? `${Math.floor(seconds / 60)}m${pad(seconds)}s`
    : `${Math.floor(seconds / 3600)}h${pad(seconds / 60)}m`;
};

/** Counts code points, so an emoji is one character. */
export const characterCount = (text: string): number => text.replace(/[\u{10000}-\u{10ffff}]/gu, " ").length;

/** `53,140`. The first use of `toLocaleString` or `Intl` would cost a process about 10 ms and 8 MB. */
export const formatCount = (count: number): string => count.toFixed(0).replace(/\B(?=(\d{3})+$)/g, ",");

/** `$1.23`, `$0.04` or `$0.0437`: small sums keep up to four decimals. */
export const formatCost = (usd: number): string =>
  `$${usd < 0.1 ? usd.toFixed(4).replace(/0{1,2}$/, "") : usd.toFixed(2)}`;

/** The words of a list that is written with spaces or line breaks between them. */
export const words = (list: string): string[] => list.trim().split(/\s+/);
