const MiB = 1024 * 1024;

export const LIMITS = {
  taskLength: 1_000_000,
  lineBytes: 64 * MiB,
  attachmentBytes: 20 * MiB,
  stderrTailBytes: 16 * 1024,
  warnings: 50,
  warningLength: 2000,
  timeoutMs: 2 * 60 * 60 * 1000,
  /** For a probe or another question to a CLI. */
  execMs: 60_000,
  /** From the agent's last word until we end it. */
  lingerMs: 5000,
  /** Between two looks at an agent's usage, under a limit on tokens. */
  usagePollMs: 200,
  /** For an adapter's polite request to stop. */
  interruptMs: 1000,
  /** From the stop signal until KILL. */
  stopMs: 2000,
  /** For an adapter to finish once the process has gone. */
  drainMs: 2000,
} as const;
