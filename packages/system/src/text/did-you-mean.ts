/** `Did you mean "…"? ` for the nearest of `candidates`, or nothing when none is near. */
export const didYouMean = (word: string, candidates: ReadonlyArray<string>): string => {
  const typed = word.slice(0, 64).toLowerCase();
  const [best] = candidates
    .map((name) => ({ name, edits: distance(typed, name.toLowerCase()) }))
    .filter(({ name, edits }) => edits <= Math.max(2, name.length / 3) || isPrefix(typed, name.toLowerCase()))
    .sort((a, b) => a.edits - b.edits);
  return best ? `Did you mean "${best.name}"? ` : "";
};

const isPrefix = (a: string, b: string): boolean => a.length > 2 && (a.startsWith(b) || b.startsWith(a));

const distance = (a: string, b: string): number => {
  let row = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((row[j] ?? 0) + (a[i] === b[j] ? 0 : 1), (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
};
