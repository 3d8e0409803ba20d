import { InvalidRequest, type Warning } from "@pi-cli-subagent/core";
import {
  count,
  countWorktrees,
  describeBranch,
  describeEdited,
  describeLeftOut,
  describeNothingApplied,
  describeStat,
  fileName,
} from "@pi-cli-subagent/presentation";
import type { CallError } from "@pi-cli-subagent/runtime";
import { Operations } from "@pi-cli-subagent/runtime/apps";
import * as Effect from "effect/Effect";
import type { Host } from "../host.ts";
import { NEWS, PROGRAM } from "../names.ts";
import { notify } from "../notify.ts";
import { type Change, fileLines } from "../view/change.ts";
import { showNotice } from "./notice.ts";
import type { LocalFields } from "./parse.ts";

type ApplyError = Effect.Error<ReturnType<Operations["Service"]["apply"]>>;

/** In characters. What is shown is stored in the session. */
const SHOWN = 200_000;
const FILES_ASKED = 8;

export const showChange = Effect.fnUntraced(function* (
  host: Host,
  id: string,
  includeIgnored?: ReadonlyArray<string>,
): Effect.fn.Return<Change, CallError, Operations> {
  const subagent = yield* Operations;
  const change = yield* subagent.diff(id, { includeIgnored });
  const folder = (yield* subagent.show(id)).runs.find((run) => run.workspace)?.workspace?.path ?? "";
  const patch = Buffer.from(change.patch).toString("utf8");
  const cut = patch.length > SHOWN ? `Cut at ${SHOWN} of ${patch.length} characters. The files are in ${folder}` : null;
  showNotice(host, { ...change, kind: "diff", id, patch: patch.slice(0, SHOWN), cut });
  return change;
});

export const showStat = Effect.fnUntraced(function* (
  host: Host,
  id: string,
  includeIgnored?: ReadonlyArray<string>,
): Effect.fn.Return<void, CallError, Operations> {
  const attempts = yield* (yield* Operations).diffStat(id, { includeIgnored });
  showNotice(host, { kind: "stat", lines: describeStat(attempts, PROGRAM) });
});

const confirm = ({ ctx, session }: Host, title: string, message: string): Effect.Effect<boolean, InvalidRequest> =>
  ctx.hasUI
    ? Effect.promise(() => ctx.ui.confirm(title, message, { signal: session.closing }))
    : Effect.fail(
        new InvalidRequest({
          message: "This needs a confirmation.",
          hint: "Use Pi's terminal, or the `subagent` CLI.",
        }),
      );

export const tellUserAndModel = ({ pi, ctx }: Host, message: string): void => {
  pi.sendMessage(
    { customType: NEWS, content: `By the user's command: ${message}`, display: false },
    { triggerTurn: false },
  );
  notify(ctx, message, "info");
};

/** Shows the change, asks, and applies it only if it is still the change that was shown. */
export const applyChange = Effect.fnUntraced(function* (
  host: Host,
  id: string,
  { includeIgnored, branch }: LocalFields,
): Effect.fn.Return<void, ApplyError, Operations> {
  const subagent = yield* Operations;
  const { files, patch } = yield* showChange(host, id, includeIgnored);
  if (files.length === 0) return;
  const what = count(files.length, "file");
  const title = branch ? `Commit ${what} to the new branch ${fileName(branch)}?` : `Apply ${what} to your tree?`;
  // A new branch does not start from the one that the user is on.
  const doubts = (yield* subagent.diffStat(id, { includeIgnored }))
    .flatMap(({ warnings }) => warnings)
    .filter(({ kind }) => !branch || kind !== "other-branch");
  if (!(yield* confirm(host, title, [...warningLines(doubts), ...fileLines(files, FILES_ASKED)].join("\n"))))
    return notify(host.ctx, "Nothing was applied.", "info");
  if (Buffer.compare((yield* subagent.diff(id, { includeIgnored })).patch, patch) !== 0) {
    const message = "The worktree changed while you were reading, so nothing was applied.";
    return yield* new InvalidRequest({ message, hint: "Run the command again to see the change as it is now." });
  }
  const result = yield* subagent.apply(id, { includeIgnored, branch });
  const applied = result.files;
  const names = applied.slice(0, FILES_ASKED).map(fileName).join(", ") + (applied.length > FILES_ASKED ? ", …" : "");
  const done = result.branch ? `${describeBranch(result.branch)}, from run ${id}` : `Applied run ${id}`;
  const lines = [
    applied.length > 0 ? `${done}: ${names}` : `Run ${id}: ${describeNothingApplied(result, branch !== undefined)}`,
    ...describeEdited(result),
    ...describeLeftOut(result, id, PROGRAM),
    ...warningLines(result.warnings ?? []),
  ];
  tellUserAndModel(host, lines.join("\n"));
});

const warningLines = (warnings: ReadonlyArray<Warning>): string[] =>
  warnings.map(({ message }) => `Warning: ${message}`);

export const discardChange = Effect.fnUntraced(function* (
  host: Host,
  id: string,
): Effect.fn.Return<void, CallError, Operations> {
  const subagent = yield* Operations;
  const { runs } = yield* subagent.show(id);
  const [worktrees, workspace] = [countWorktrees(runs), runs.findLast((run) => run.workspace)?.workspace];
  const lines =
    worktrees > 1
      ? describeStat(yield* subagent.diffStat(id), PROGRAM)
      : [...fileLines(workspace?.files ?? [], FILES_ASKED), ...describeLeftOut(workspace ?? {}, id, PROGRAM)];
  const what = worktrees > 1 ? `these ${worktrees} worktrees` : "this worktree";
  if (!(yield* confirm(host, `Discard ${what} for good?`, lines.join("\n"))))
    return notify(host.ctx, "Nothing was discarded.", "info");
  yield* subagent.discard(id);
  tellUserAndModel(host, `Discarded ${worktrees > 1 ? "the worktrees of group" : "the worktree of run"} ${id}.`);
});
