import { compareVersions, oneLine, shellWord } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { RunError } from "../model/errors.ts";
import type { Adapter, RunHost } from "./adapter.ts";
import type { Agent } from "./agent.ts";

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

/** A probe fails too when the CLI does not start at all, and its sandbox is then not to blame. */
export const blameBrokenCli =
  ({ adapter, executable }: Agent, host: RunHost) =>
  (probe: Effect.Effect<void, RunError>): Effect.Effect<void, RunError> =>
    Effect.tapError(probe, ({ failure }) => {
      const { name, versionArgs, installHint } = adapter;
      if (failure.kind !== "guard-unavailable" || !versionArgs) return Effect.void;
      return Effect.flatMap(host.exec(versionArgs), ({ code, signal, stdout, stderr }) => {
        if (code === 0) return Effect.void;
        const said = oneLine(stderr || stdout, 600) || `it ended with ${signal ?? `code ${code}`}.`;
        const hint =
          `Run \`${[executable, ...versionArgs].map(shellWord).join(" ")}\`. If that works, it may need a variable ` +
          `that --pass-env lets through. If not, install it again: ${installHint}`;
        return Effect.fail(new RunError({ kind: "spawn-failed", message: `${name} does not start: ${said}`, hint }));
      });
    });

/** What to tell the user of a CLI that is older than its adapter's `oldestVersion`. */
export const updateAdvice = (
  { name, oldestVersion, installHint }: Adapter,
  version: string | undefined,
): string | undefined =>
  version && oldestVersion && compareVersions(version, oldestVersion) < 0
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
