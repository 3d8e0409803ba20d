/** `text` as one word of a POSIX shell. */
export const shellWord = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** Whether a path means only itself in a script, a glob or a socket address, even when another program leaves it unquoted. */
export const isPlainPath = (path: string): boolean => /^[\w./-]+$/.test(path);

/** More backticks in a row than `text` has, so that it cannot close the block or span around it. */
export const codeBlockDelimiter = (text: string, least: number): string =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));

/** `text` as a Markdown block that it cannot close, so that it cannot pose as a part of what is around it. */
export const codeBlock = (text: string, language = ""): string => {
  const delimiter = codeBlockDelimiter(text, 3);
  return `${delimiter}${language}\n${text}\n${delimiter}`;
};

const OBEYED = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

/** One line of JSON. The characters that JSON leaves raw and a terminal would obey are escaped. */
export const jsonLine = (value: unknown): string =>
  `${JSON.stringify(value).replace(OBEYED, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`;
