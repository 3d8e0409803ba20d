/**
 * Gemini takes `@path` anywhere in a prompt as an order to paste that file or folder, and then respaces the text around
 * every `@`. A backslash stops that but stays in the text, so only an `@` that could name something gets one.
 */
export const promptFor = (prompt: string, entries: ReadonlyArray<string>, images: ReadonlyArray<string>): string => {
  const names = new Set(entries.map((name) => firstWord(name)));
  const couldName = (rest: string): boolean => /^([./\\~"]|[a-z]:)/i.test(rest) || names.has(firstWord(rest));
  const escaped = prompt.replace(/(?<!\\)@(?=\S)/g, (at, index: number) =>
    images.length > 0 || couldName(prompt.slice(index + 1, index + 257)) ? "\\@" : at,
  );
  return [escaped, ...images.map(reference)].join("\n\n");
};

const firstWord = (path: string): string =>
  /^[^\s/\\,;!?()[\]{}."'`:#]*/.exec(path)?.[0].toLowerCase() || path.charAt(0);

const reference = (path: string): string =>
  path.startsWith("/") ? `@${path.replace(/[^\w/.-]/gu, "\\$&")}` : `@"${path}"`;
