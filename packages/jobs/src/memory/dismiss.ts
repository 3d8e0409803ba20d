import { isAbsolute } from "node:path";
import { type InvalidRequest, Sandbox } from "@pi-cli-subagent/core";
import { withPublicErrors } from "@pi-cli-subagent/core/internal";
import { locateRepository } from "@pi-cli-subagent/git";
import type { Finding } from "@pi-cli-subagent/review";
import { DISMISSAL_FORMAT, liveDismissals, openSources, type StoredDismissal } from "@pi-cli-subagent/review/internal";
import { depthOf, refuseInsideSandbox } from "@pi-cli-subagent/sandbox-env/internal";
import { characterCount, kindOf, oneLine, realPath, resolveUserPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { decodeInput } from "../call/decode.ts";
import { invalidCall } from "../call/invalid.ts";
import { timeNow } from "../context/context.ts";
import type { CallError } from "../result.ts";
import { findRaised } from "./raised.ts";
import { dismissalIds, type Problem, readDismissals, removeDismissal, writeDismissal } from "./store.ts";

const MAX_REASON = 1000;
const ID_FORM = /^[0-9a-f]{4,}$/;

export interface DismissalOptions {
  /** A folder in the repository. Default: the current folder. */
  readonly cwd?: string | undefined;
}

export interface DismissOptions extends DismissalOptions {
  /** Later reviewers are told it. */
  readonly reason?: string | undefined;
}

export interface Dismissal extends Pick<Finding, "file" | "line" | "severity" | "title"> {
  readonly id: string;
  readonly reason: string | null;
  readonly createdAt: string;
  /** Whether the working tree still has the code that it is about. It counts in a review of any tree that has. */
  readonly holds: boolean;
}

export interface DismissalList {
  /** Newest first. */
  readonly dismissals: ReadonlyArray<Dismissal>;
  /** Why others could not be read. */
  readonly problems: ReadonlyArray<Problem>;
}

const Text = Schema.optional(Schema.String);
const Call = Schema.Struct({ finding: Schema.String, reason: Text, cwd: Text });

/** Sets a finding aside in the repository's later reviews, until its code changes. */
export const dismiss = Effect.fnUntraced(function* (
  finding: string,
  options: DismissOptions = {},
): Effect.fn.Return<Dismissal, CallError, Sandbox> {
  const { root, prefix } = yield* checkCall(finding, options);
  const reason = options.reason?.trim() || null;
  if (characterCount(reason ?? "") > MAX_REASON)
    return yield* invalidCall(
      `A reason can have up to ${MAX_REASON} characters.`,
      "Shorten it: every reviewer is sent it.",
    );
  const raised = yield* onlyOne(yield* findRaised(root, prefix), ({ id }) => id, prefix);
  if (raised === undefined) {
    const message = `No stored review of ${root} has a finding "${prefix}".`;
    return yield* invalidCall(message, "Give the id that a report shows beside the finding, in that repository.");
  }
  if (raised.anchor === undefined) {
    return yield* invalidCall(
      `Finding ${raised.id} cannot be dismissed: its code at "${oneLine(raised.finding.file, 200)}" was not read, so nothing would show when that changes.`,
      "Leave the path out of the review with -- ':!PATH', or review again.",
    );
  }
  // Dismissing what is dismissed already replaces that dismissal, so that one undo brings the finding back.
  const id = raised.dismissal ?? raised.id;
  const stored = {
    format: DISMISSAL_FORMAT,
    id,
    createdAt: yield* timeNow,
    reason,
    finding: raised.finding,
    anchor: raised.anchor,
  } as const;
  yield* writeDismissal(root, stored);
  return (yield* viewIn(root, [stored]))(stored);
});

/** Takes the id of a dismissal, or of a finding that it set aside. Gives the dismissal's. */
export const undoDismissal = Effect.fnUntraced(function* (
  finding: string,
  options: DismissalOptions = {},
): Effect.fn.Return<{ readonly id: string }, CallError, Sandbox> {
  const { root, prefix } = yield* checkCall(finding, options);
  const stored = yield* dismissalIds(root);
  let ids = stored.filter((id) => id.startsWith(prefix));
  if (ids.length === 0) {
    const raised = yield* findRaised(root, prefix);
    ids = stored.filter((id) => raised.some(({ dismissal }) => dismissal === id));
  }
  const id = yield* onlyOne(ids, (id) => id, prefix);
  if (id === undefined)
    return yield* invalidCall(`"${prefix}" is not dismissed in ${root}.`, "`subagent dismiss --list` shows what is.");
  yield* removeDismissal(root, id);
  return { id };
});

export const listDismissals = Effect.fnUntraced(function* ({
  cwd,
}: DismissalOptions = {}): Effect.fn.Return<DismissalList, CallError, Sandbox> {
  const root = yield* rootAt(cwd);
  const { dismissals, problems } = yield* readDismissals(root);
  return { dismissals: dismissals.map(yield* viewIn(root, dismissals)), problems };
});

/** The fence keeps an agent's commands from the files. This also stops one that runs where there is no fence. */
const checkCall = Effect.fnUntraced(function* (
  finding: string,
  options: DismissOptions,
): Effect.fn.Return<{ readonly root: string; readonly prefix: string }, CallError, Sandbox> {
  const call = yield* decodeInput(Call, { ...options, finding }, "The call");
  if (depthOf((yield* Sandbox).host) > 0)
    return yield* invalidCall(
      "Only the user changes dismissals, and this call comes from inside a run.",
      "Say in your answer why the finding is wrong.",
    );
  yield* refuseInsideSandbox;
  const prefix = call.finding.trim().toLowerCase();
  if (!ID_FORM.test(prefix))
    return yield* invalidCall(
      `"${oneLine(call.finding, 40)}" is not a finding's id.`,
      "Give the id that the report shows beside it, or its first four characters.",
    );
  return { root: yield* rootAt(call.cwd), prefix };
});

const rootAt = Effect.fnUntraced(function* (cwd = "."): Effect.fn.Return<string, CallError, Sandbox> {
  const path = resolveUserPath((yield* Sandbox).host.home, ".", cwd);
  const real = realPath(path);
  if (real === undefined || kindOf(real) !== "directory")
    return yield* invalidCall(`There is no folder ${path}.`, "Check the path.");
  return (yield* withPublicErrors(locateRepository(real))).root;
});

const onlyOne = <A>(
  found: ReadonlyArray<A>,
  idOf: (item: A) => string,
  prefix: string,
): Effect.Effect<A | undefined, InvalidRequest> =>
  found.length > 1
    ? Effect.fail(
        invalidCall(
          `${found.length} ids start with "${prefix}": ${found.slice(0, 5).map(idOf).join(", ")}.`,
          "Give more of the id.",
        ),
      )
    : Effect.succeed(found[0]);

const viewIn = Effect.fnUntraced(function* (
  root: string,
  dismissals: ReadonlyArray<StoredDismissal>,
): Effect.fn.Return<(dismissal: StoredDismissal) => Dismissal, never, Sandbox> {
  const documents = dismissals.map(({ finding }) => finding.file).filter((file) => isAbsolute(file));
  const live = yield* liveDismissals(dismissals, yield* openSources({ root, folder: root, hidden: [], documents }));
  return ({ id, reason, createdAt, finding: { file, line, severity, title } }) => {
    const now = live.find((other) => other.id === id);
    return { id, file, line: now ? now.line : line, severity, title, reason, createdAt, holds: now !== undefined };
  };
});
