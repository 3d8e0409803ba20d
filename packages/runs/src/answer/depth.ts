/** The limits of a schema and of the settings. */
export const DOCUMENT_LIMITS = { bytes: 1024 * 1024, levels: 64 } as const;

/** Whether objects and arrays nest more than `levels` deep. A cycle does. */
export const isDeeperThan = (value: unknown, levels: number): boolean =>
  typeof value === "object" &&
  value !== null &&
  (levels === 0 || Object.values(value).some((child) => isDeeperThan(child, levels - 1)));
