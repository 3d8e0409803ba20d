/** A lockfile that holds a download address works only where that host can be reached. */
export const lockfileProblems = (text: string): string[] =>
  text.split("\n").flatMap((line, index) =>
    // A package's own deprecation notice may link to a page.
    /:\/\//.test(line) && !/^\s*deprecated:/.test(line) ? [`pnpm-lock.yaml:${index + 1} names a host.`] : [],
  );
