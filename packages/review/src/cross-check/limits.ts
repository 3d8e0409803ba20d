/** What one cross-check may cost. `docs/cross-check.md` states them all. */
export const CROSS_CHECK_LIMITS = {
  /** The worst this many are examined. */
  findings: 100,
  findingsPerRun: 20,
  scriptsPerRun: 10,
  /** Of a script, and of a patch. */
  bytes: 32 * 1024,
  trialMs: 60_000,
  /** How much of the end of a trial's output the report keeps. */
  outputLength: 4000,
  /** How far apart two findings may be, and still be one. */
  duplicateLines: 10,
} as const;
