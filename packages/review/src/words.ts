export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

/** By code unit, so that no locale changes an order. */
export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);
