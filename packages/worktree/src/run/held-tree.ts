import { resolve } from "node:path";
import type { EventBody, Sandbox, Workspace } from "@pi-cli-subagent/core";
import type { ActiveRun, Problem } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { capture } from "../capture/capture.ts";
import type { Captured } from "../capture/classify.ts";
import { changedFiles } from "../change.ts";
import { repairHistory } from "../git-folders.ts";
import { leftOutField } from "../left-out/find.ts";
import { beginPeriod } from "../left-out/writers.ts";
import { lockAndReadState } from "../lock.ts";
import { type RawPath, rawPathFrom } from "../raw-path.ts";
import { type State, writeState } from "../state.ts";
import { layoutOf, type Worktree } from "../worktree.ts";
import { prepareForCheck } from "./before-check.ts";

type Step = Effect.Effect<void, Problem, Sandbox>;

/** A worktree that one run has locked. It keeps the stored state and the outcome's `workspace` in step with the tree. */
export interface HeldTree {
  /** Whether an agent had worked here before this run. */
  readonly hasRun: boolean;
  /** Stores who writes next, before they start, so that it is right after a kill too. It fails if the run is stopped. */
  readonly handTo: (writer: State["writer"]) => Step;
  /** Reads the change from the files. */
  readonly capture: Step;
  readonly undoCheck: Effect.Effect<void, never, Sandbox>;
  /** Notes the files that an editing tool wrote, which are work even where they look like build output. */
  readonly noteEdits: (event: EventBody, cwd: string) => void;
  readonly report: (fields: Partial<Workspace>) => void;
}

/** Locks the worktree until the scope closes, and takes in what earlier runs and the user left there. */
export const holdForRun = Effect.fnUntraced(function* (
  run: ActiveRun,
  worktree: Worktree,
): Effect.fn.Return<HeldTree, Problem, Sandbox | Scope.Scope> {
  const layout = layoutOf(worktree);
  const empty: Workspace = { path: worktree.path, base: worktree.base, files: [], check: null };
  const report: HeldTree["report"] = (fields) => {
    run.outcome = { ...run.outcome, workspace: { ...(run.outcome.workspace ?? empty), ...fields } };
  };
  report({});
  let state = yield* Effect.tapError(lockAndReadState(layout, "run"), () =>
    Effect.sync(() => report({ captureFailed: true })),
  );
  let captured: Captured | undefined;
  const edited = new Set<RawPath>();

  const tree: HeldTree = {
    hasRun: state.hasRun,
    report,
    handTo: Effect.fnUntraced(function* (writer) {
      yield* run.failIfStopped;
      const warnings = writer === "check" && captured ? yield* prepareForCheck(worktree, captured) : [];
      yield* run.record(warnings.map((warning) => ({ type: "notice", ...warning })));
      state = yield* writeState(
        layout,
        writer === "agent" ? { ...state, hasRun: true } : yield* beginPeriod(layout, state, writer),
      );
    }),
    capture: Effect.gen(function* () {
      report({ files: [], captureFailed: true });
      captured = yield* capture(worktree, state, { edited });
      state = captured.state;
      const { leftOut } = captured;
      const files = (yield* changedFiles(layout, state)).map(({ runsLater: _, ...file }) => file);
      run.outcome = { ...run.outcome, workspace: { ...empty, base: state.base, files, ...leftOutField(leftOut) } };
    }),
    undoCheck: Effect.ignore(
      Effect.gen(function* () {
        ({ state } = yield* capture(worktree, state));
      }),
    ),
    noteEdits: (event, cwd) => {
      if (event.type !== "tool" || event.kind !== "edit") return;
      // The input is one path, or several with commas between them.
      for (const typed of [event.input, ...event.input.split(", ")]) {
        // Inside the fence, the worktree is at the path of the user's tree.
        const whole = resolve(cwd, typed);
        const path = rawPathFrom(worktree.path, whole) ?? rawPathFrom(worktree.origin, whole);
        if (path) edited.add(path);
      }
    },
  };
  if (state.hasRun || state.writer !== "agent") yield* tree.capture;
  if (state.hasRun) yield* repairHistory(layout, state.base);
  return tree;
});
