import type { Host, Variables } from "@pi-cli-subagent/core";

/** Those of the user's variables that are set. */
export const pick = (host: Host, names: ReadonlyArray<string>): Variables =>
  Object.fromEntries(
    names.flatMap((name) => {
      const value = host.variable(name);
      return value === undefined ? [] : [[name, value]];
    }),
  );
