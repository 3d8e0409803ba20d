export interface Surroundings {
  /** The names in each folder of the workspace. */
  readonly entries: ReadonlyArray<string>;
  /** Paths. */
  readonly images: ReadonlyArray<string>;
  readonly isMasking: boolean;
}

export const promptFor = (prompt: string, { entries, images, isMasking }: Surroundings): string =>
  [
    escapePaths(prompt, entries),
    // Gemini skips an image that is given as `@path`.
    ...images.map((path) => `An image is attached. Open it with read_file before anything else: ${path}`),
    ...(isMasking
      ? ["The folder .gemini looks empty to you, but is not. Read its tracked files with `git show`."]
      : []),
  ].join("\n\n");

/**
 * Gemini takes `@path` anywhere in a prompt as an order to paste that file, and then respaces the text around every
 * `@`. A backslash stops that but stays in the text, so only an `@` that could name something gets one.
 */
const escapePaths = (prompt: string, entries: ReadonlyArray<string>): string => {
  const names = new Set(entries.map(firstWord));
  const couldName = (rest: string): boolean => /^([./\\~"]|[a-z]:)/i.test(rest) || names.has(firstWord(rest));
  return prompt.replace(/(?<!\\)@(?=\S)/g, (at, index: number) =>
    couldName(prompt.slice(index + 1, index + 257)) ? "\\@" : at,
  );
};

const firstWord = (path: string): string =>
  /^[^\s/\\,;!?()[\]{}."'`:#]*/.exec(path)?.[0].toLowerCase() || path.charAt(0);
