import * as Effect from "effect/Effect";
import { RunError } from "../model/errors.ts";
import type { Adapter, RunHost } from "./adapter.ts";

/** An unknown version still runs. */
export const versionOf = (
  { versionArgs }: Pick<Adapter, "versionArgs">,
  host: RunHost,
): Effect.Effect<string | undefined> => {
  if (!versionArgs) return Effect.undefined;
  const ask = Effect.map(host.exec(versionArgs), ({ stdout }) => /\d+\.\d+[\w.+-]*/.exec(stdout)?.[0] ?? "");
  return host.remember("version", [], ask).pipe(
    Effect.map((version) => version || undefined),
    Effect.orElseSucceed(() => undefined),
  );
};

/** What to tell the user of a CLI that is older than its adapter's `oldestVersion`. */
export const updateAdvice = (
  { name, oldestVersion, installHint }: Adapter,
  version: string | undefined,
): string | undefined =>
  version && oldestVersion && version.localeCompare(oldestVersion, "en", { numeric: true }) < 0
    ? `${name} ${version} is older than ${oldestVersion}, the oldest version that is known to work. Update it: ${installHint}`
    : undefined;

/** When a step fails on an old CLI, updating is the first thing to try. */
export const adviseUpdate =
  (adapter: Adapter, host: RunHost) =>
  <A>(step: Effect.Effect<A, RunError>): Effect.Effect<A, RunError> =>
    Effect.catch(step, ({ failure }) =>
      Effect.flatMap(adapter.oldestVersion ? versionOf(adapter, host) : Effect.undefined, (version) =>
        Effect.fail(new RunError({ ...failure, hint: updateAdvice(adapter, version) ?? failure.hint })),
      ),
    );
