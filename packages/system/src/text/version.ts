const sortable = (version: string): string => version.replace(/\d+/g, (digits) => digits.padStart(20, "0"));

/** Negative if `a` is the older. Digits compare as numbers, so `0.9` comes before `0.10`. */
export const compareVersions = (a: string, b: string): number =>
  Number(sortable(a) > sortable(b)) - Number(sortable(a) < sortable(b));
