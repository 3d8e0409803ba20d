import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type PolicySpec, Sandbox } from "@pi-cli-subagent/core";
import { type Problem, redactor } from "@pi-cli-subagent/core/internal";
import { CROSS_CHECK_LIMITS, type Trial } from "@pi-cli-subagent/review/internal";
import { formatDuration, newId, onDisk, shellWord, timeLimit } from "@pi-cli-subagent/system";
import { runShell } from "@pi-cli-subagent/worktree/internal";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";

export interface ScriptOptions {
  /** Applied first. */
  readonly patch?: string | undefined;
  /** Kept out of the output. */
  readonly secrets: Iterable<string>;
  readonly stop: Effect.Effect<unknown>;
  readonly timeoutMs?: number | undefined;
}

/**
 * Runs a reproduction's script in the offline fence, on a throw-away copy of the tree whose top is `tree.cwd`. That may
 * be the user's, a snapshot or a worktree. It fails, with nothing run, where there is no such fence. `exitCode` is
 * `null` when the script was stopped or the patch does not apply.
 */
export const runScript = Effect.fnUntraced(function* (
  tree: PolicySpec,
  script: string,
  { patch, secrets, stop, timeoutMs = CROSS_CHECK_LIMITS.trialMs }: ScriptOptions,
): Effect.fn.Return<Omit<Trial, "on">, Problem, Sandbox | Scope.Scope> {
  const sandbox = yield* Sandbox;
  // A fence for each trial, so that none finds what another left in its temporary folder.
  const enclosure = yield* sandbox.open(yield* sandbox.policy({ ...tree, scratch: true }), { fence: "offline" });
  const save = (name: string, text: string): Effect.Effect<string, Problem> => {
    const path = join(enclosure.privateDir, name);
    return Effect.as(
      onDisk("write the reproduction", () => writeFile(path, text)),
      shellWord(path),
    );
  };
  const unapplied = `unapplied-${newId()}`;
  const apply = patch === undefined ? "" : applyLine(yield* save("fix.patch", patch.replace(/\n*$/, "\n")), unapplied);
  const line = `${apply}exec /bin/sh ${yield* save("script.sh", script.replaceAll("\r\n", "\n"))}`;

  let isLate = false;
  const deadline = Effect.map(timeLimit(timeoutMs), () => {
    isLate = true;
  });
  const result = yield* runShell(enclosure, line, {}, Effect.race(stop, deadline));
  const { exitCode, output } = redactor([...secrets, ...enclosure.secrets])(result);
  if (output.includes(unapplied))
    return { exitCode: null, output: tail(output.replace(unapplied, "The patch does not apply.")) };
  const note = exitCode === null && isLate ? `\nStopped after ${formatDuration(timeoutMs)}.` : "";
  return { exitCode, output: tail(`${output}${note}`.replace(/^\n+/, "")) };
}, Effect.scoped);

/**
 * Models miscount a hunk's lines, and leave out the `a/` of a path. Git is kept from finding the repository, so that
 * it patches the bytes on disk and runs no filter.
 */
const applyLine = (patch: string, failure: string): string =>
  `apply() { GIT_DIR=/dev/null git apply --ignore-whitespace --whitespace=nowarn "$@" ${patch}; }
  why=$(apply 2>&1) || apply --recount 2>/dev/null || apply --recount -p0 2>/dev/null ||
    { printf '%s\\n' "$why" ${failure}; exit 1; }
  `;

const tail = (output: string): string =>
  output.length > CROSS_CHECK_LIMITS.outputLength
    ? `…${output.slice(-CROSS_CHECK_LIMITS.outputLength).replace(/^[\udc00-\udfff]/, "")}`
    : output;
