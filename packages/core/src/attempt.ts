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
