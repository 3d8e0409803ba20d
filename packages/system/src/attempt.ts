/** For questions where every error means "no". */
export const attempt = <A>(ask: () => A): A | undefined => {
  try {
    return ask();
  } catch {
    return undefined;
  }
};

/** `undefined` for anything that is not JSON. */
export const parseJson = (text: string | undefined): unknown =>
  text === undefined ? undefined : attempt((): unknown => JSON.parse(text));

/** The message of anything that was thrown. */
export const messageOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));

/** Whether the system threw an error with one of these codes. */
export const hasCode = (thrown: unknown, ...codes: string[]): boolean => codes.includes(Object(thrown).code);

/** `undefined` where a path does not exist. */
export const unlessMissing = <A>(work: Promise<A>): Promise<A | undefined> =>
  work.catch((error: unknown) => (hasCode(error, "ENOENT", "ENOTDIR") ? undefined : Promise.reject(error)));

/** Parsed JSON or TOML that somebody else wrote. */
export type Fields = { readonly [key: string]: unknown };

/** The object that these keys lead to. It is empty where there is none, or something of another type. */
export const objectAt = (value: unknown, ...keys: ReadonlyArray<string>): Fields => {
  const found = keys.reduce((parent, key) => objectAt(parent)[key], value);
  return typeof found === "object" && found !== null && !Array.isArray(found) ? (found as Fields) : {};
};
