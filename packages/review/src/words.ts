/** By code unit, so that no locale changes an order. */
export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);
