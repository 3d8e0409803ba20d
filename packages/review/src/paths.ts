/** Whether `path` is one of `tops` or lies below one. All are from the same root. */
export const isUnder = (path: string, tops: ReadonlyArray<string>): boolean =>
  tops.some((top) => top === "" || path === top || path.startsWith(`${top}/`));
