import { InvalidRequest } from "@pi-cli-subagent/core";
import { describeDismissed, describeUndone } from "@pi-cli-subagent/presentation";
import type { CallError } from "@pi-cli-subagent/runtime";
import { Operations } from "@pi-cli-subagent/runtime/apps";
import * as Effect from "effect/Effect";
import type { Host } from "../host.ts";
import { PROGRAM } from "../names.ts";
import { tellUserAndModel } from "./changes.ts";
import { showNotice } from "./notice.ts";
import type { LocalFields } from "./parse.ts";

/** `/subagent dismiss`. It loosens a gate, so no tool does the same. */
export const dismissFinding = Effect.fnUntraced(function* (
  host: Host,
  { target, reason, list, undo }: LocalFields & { readonly target: string },
): Effect.fn.Return<void, CallError, Operations> {
  const subagent = yield* Operations;
  const { cwd } = host.ctx;
  if ([target, list, undo].filter(Boolean).length !== 1) {
    return yield* new InvalidRequest({
      message: "Give one of FINDING, --list and --undo FINDING.",
      hint: "FINDING is the id that a review's report shows beside it.",
    });
  }
  if (list) {
    const { dismissals, problems } = yield* subagent.listDismissals({ cwd });
    return showNotice(host, { kind: "dismissals", dismissals, problems: problems.map(({ message }) => message) });
  }
  if (undo) return tellUserAndModel(host, describeUndone(yield* subagent.undoDismissal(undo, { cwd })));
  const dismissal = yield* subagent.dismiss(target, { reason: reason?.replace(/^"([^"]*)"$/, "$1"), cwd });
  tellUserAndModel(host, describeDismissed(dismissal, PROGRAM).join("\n"));
});
