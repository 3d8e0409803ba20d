import type { Host } from "./adapter.ts";
import type { Variables } from "./sandbox.ts";

/** Those of the named variables that are set. */
export const pickVariables = (source: Pick<Host, "variable">, names: ReadonlyArray<string>): Variables =>
  Object.fromEntries(
    names.flatMap((name) => {
      const value = source.variable(name);
      return value === undefined ? [] : [[name, value]];
    }),
  );
