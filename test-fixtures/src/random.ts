export interface Random {
  /** A whole number from 0 up to, and without, `limit`. */
  readonly below: (limit: number) => number;
  readonly pick: <A>(items: ReadonlyArray<A>) => A;
}

/** The same numbers for the same seed. */
export const seeded = (seed: number): Random => {
  let state = (seed * 2_654_435_761) % 2_147_483_647 || 1;
  const below = (limit: number): number => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor((state / 2_147_483_647) * limit);
  };
  return { below, pick: <A>(items: ReadonlyArray<A>): A => items[below(items.length)] as A };
};
