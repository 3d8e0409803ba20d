import { seeded } from "./random.ts";

/** A seeded stream of JSON values, mostly made of these keys and words. */
export const fuzzer = (seed: number, keys: ReadonlyArray<string>, words: ReadonlyArray<string>) => {
  const { below, pick: oneOf } = seeded(seed);
  const object = (depth = 0): Record<string, unknown> =>
    Object.fromEntries(Array.from({ length: below(8) }, () => [oneOf([...keys, "__proto__"]), value(depth + 1)]));
  const value = (depth: number): unknown => {
    const shape = below(depth > 3 ? 2 : 4);
    if (shape === 0) return oneOf([null, true, 0, 7, -1, 1.5, 1e308, "", "\0", "\ud800", "constructor"]);
    if (shape === 1) return oneOf(words);
    return shape === 2 ? object(depth) : Array.from({ length: below(3) }, () => value(depth + 1));
  };
  return { oneOf, object };
};
