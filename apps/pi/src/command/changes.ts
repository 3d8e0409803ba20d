import { InvalidRequest } from "@pi-cli-subagent/core";
import {
  count,
  describeEdited,
  describeLeftOut,
  describeNothingApplied,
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
  const folder = (yield* subagent.show(id)).runs[0]?.workspace?.path ?? "";
  const patch = Buffer.from(change.patch).toString("utf8");
  const cut = patch.length > SHOWN ? `Cut at ${SHOWN} of ${patch.length} characters. The files are in ${folder}` : null;
  showNotice(host, { ...change, kind: "diff", id, patch: patch.slice(0, SHOWN), cut });
  return change;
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
  includeIgnored?: ReadonlyArray<string>,
): Effect.fn.Return<void, ApplyError, Operations> {
  const subagent = yield* Operations;
  const { files, patch } = yield* showChange(host, id, includeIgnored);
  if (files.length === 0) return;
  const title = `Apply ${count(files.length, "file")} to your tree?`;
  if (!(yield* confirm(host, title, fileLines(files, FILES_ASKED).join("\n"))))
    return notify(host.ctx, "Nothing was applied.", "info");
  if (Buffer.compare((yield* subagent.diff(id, { includeIgnored })).patch, patch) !== 0) {
    const message = "The worktree changed while you were reading, so nothing was applied.";
    return yield* new InvalidRequest({ message, hint: "Run the command again to see the change as it is now." });
  }
  const result = yield* subagent.apply(id, { includeIgnored });
  const applied = result.files;
  const names = applied.slice(0, FILES_ASKED).map(fileName).join(", ") + (applied.length > FILES_ASKED ? ", …" : "");
  const message = applied.length > 0 ? `Applied run ${id}: ${names}` : `Run ${id}: ${describeNothingApplied(result)}`;
  tellUserAndModel(host, [message, ...describeEdited(result), ...describeLeftOut(result, id, PROGRAM)].join("\n"));
});

export const discardChange = Effect.fnUntraced(function* (
  host: Host,
  id: string,
): Effect.fn.Return<void, CallError, Operations> {
  const subagent = yield* Operations;
  const workspace = (yield* subagent.show(id)).runs[0]?.workspace;
  const lines = [...fileLines(workspace?.files ?? [], FILES_ASKED), ...describeLeftOut(workspace ?? {}, id, PROGRAM)];
  if (!(yield* confirm(host, "Discard this worktree for good?", lines.join("\n"))))
    return notify(host.ctx, "Nothing was discarded.", "info");
  yield* subagent.discard(id);
  tellUserAndModel(host, `Discarded the worktree of run ${id}.`);
});
