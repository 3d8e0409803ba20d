export const EXIT = { ok: 0, failed: 1, wrongCall: 2, tripped: 3, deadline: 124 } as const;

const ORDER = [EXIT.wrongCall, EXIT.failed, EXIT.deadline, EXIT.tripped];

/** The one that wins where several apply. */
export const worst = (codes: ReadonlyArray<number>): number => ORDER.find((code) => codes.includes(code)) ?? EXIT.ok;
