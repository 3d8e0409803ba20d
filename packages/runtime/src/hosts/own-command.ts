import { collect, RunError, Sandbox } from "@pi-cli-subagent/core";
import { spawnGroup } from "@pi-cli-subagent/core/internal";
import { plainVariables } from "@pi-cli-subagent/sandbox-env/internal";
import { oneLine, pickVariables, withTimeLimit } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { HostFacts } from "./hosts.ts";

const TIME_LIMIT_S = 60;

export const findProgram = Effect.fnUntraced(function* ({
  programs,
}: HostFacts): Effect.fn.Return<string | undefined, never, Sandbox> {
  const { which } = yield* Sandbox;
  return (yield* Effect.forEach(programs, which)).find(Boolean);
});

/** Runs the host's own command in the home folder, where no project has a say, and with none of the user's keys. */
export const runOwnCommand = Effect.fnUntraced(function* (
  file: string,
  args: ReadonlyArray<string>,
  { ownCommand }: HostFacts,
): Effect.fn.Return<void, RunError, Sandbox | Scope.Scope> {
  const { host } = yield* Sandbox;
  const env = { ...plainVariables(host), ...pickVariables(host, ownCommand?.passEnv ?? []), ...ownCommand?.env };
  const child = yield* spawnGroup({ file, args, cwd: host.home, env });
  const fail = (cause: string): Effect.Effect<never, RunError> => {
    const message = `\`${[file, ...args.slice(0, 2)].join(" ")}\` ${cause}`;
    return Effect.fail(new RunError({ kind: "agent-error", message, hint: "Correct that, and run this again." }));
  };
  const { code, signal, stdout, stderr } = yield* collect(child).pipe(
    withTimeLimit(TIME_LIMIT_S * 1000, () => fail(`did not end within ${TIME_LIMIT_S} s.`)),
  );
  const said = oneLine(stderr || stdout.toString(), 500);
  if (code !== 0) return yield* fail(`failed (${signal ?? `exit ${code}`}): ${said}`);
}, Effect.scoped);
