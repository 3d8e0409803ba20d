const waiting: Array<() => void> = [];

const waitForTurn = (): Promise<void> => new Promise((resume) => waiting.push(resume));

/** Lets the next task of `takeTurns` go on, and waits for it. With no other task it returns at once. */
export const passTurn = (): Promise<void> => {
  const turn = waitForTurn();
  waiting.shift()?.();
  return turn;
};

/** Runs the tasks one at a time, changing over at each `passTurn`, so that the machine's drift falls on all alike. */
export const takeTurns = <A>(tasks: ReadonlyArray<() => Promise<A>>): Promise<PromiseSettledResult<A>[]> =>
  Promise.allSettled(
    tasks.map(async (task, at) => {
      if (at > 0) await waitForTurn();
      return task().finally(() => waiting.shift()?.());
    }),
  );
