export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

/** By code unit, so that no locale changes an order. */
export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** More backticks in a row than `text` has, so that it cannot close the block or span around it. */
export const fenceFor = (text: string, least: number): string =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));
