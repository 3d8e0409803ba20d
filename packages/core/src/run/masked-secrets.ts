import { lstatSync } from "node:fs";
import { attempt, isWithin, linkedFiles, realPaths } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { RunHost } from "../adapter/adapter.ts";
import type { HiddenPath } from "../model/sandbox.ts";
import type { AgentOutput } from "./agent-output.ts";

/**
 * The secrets that an agent's own sandbox should not deny. Its denial makes a read fail, which crashes a tool that reads
 * the file on start-up, while the fence shows an empty one. What the fence opens for the login is never among them.
 */
export const leftToFence = ({
  policy,
  login,
  fenced,
}: Pick<RunHost, "policy" | "login" | "fenced">): ReadonlyArray<HiddenPath> => {
  if (!fenced) return [];
  const opened = realPaths([...(login.files ?? []), ...(login.stateDirs ?? [])]).flatMap((path) => [
    path,
    ...linkedFiles(path),
  ]);
  return policy.hidden.filter(
    ({ path, isReadOnStartUp }) => isReadOnStartUp && !opened.some((one) => isWithin(one, path) || isWithin(path, one)),
  );
};

const POLL_MS = 50;

/** A file system gives an inode's number out again, so its time of birth counts too. */
const identityOf = (path: string): string | undefined => {
  const stats = attempt(() => lstatSync(path, { bigint: true, throwIfNoEntry: false }));
  return stats && [stats.dev, stats.ino, stats.birthtimeNs].join();
};

/** A mask ends when something outside puts another file in its place, so the agent is then stopped. */
export const stopWhenReplaced = Effect.fnUntraced(function* (
  secrets: ReadonlyArray<HiddenPath>,
  output: AgentOutput,
): Effect.fn.Return<void, never, Scope.Scope> {
  if (secrets.length === 0) return;
  const masked = secrets.map(({ path }) => ({ path, identity: identityOf(path) }));
  const watch = Effect.gen(function* () {
    for (;;) {
      yield* Effect.sleep(POLL_MS);
      const replaced = masked.find(({ path, identity }) => (identityOf(path) ?? identity) !== identity);
      if (replaced === undefined) continue;
      return output.stop({
        kind: "guard-unavailable",
        message: `${replaced.path} was replaced during the run, which ended its mask. The agent was stopped, and could read the new one until then.`,
        hint: "Resume the run, or start it again. If that file is often replaced, name it with --deny-read.",
      });
    }
  });
  yield* Effect.forkScoped(watch);
});
