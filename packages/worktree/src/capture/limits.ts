import { RunError } from "@pi-cli-subagent/core";
import type { Git, GitSteps } from "@pi-cli-subagent/git";
import { formatCount, oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { type RawPath, toText } from "../raw-path.ts";
import { sizesIn } from "../store.ts";
import type { Layout } from "../worktree.ts";
import type { FileStats, Scan } from "./scan.ts";

/** A sparse file of any size takes no time to make, and git would read every byte of it. */
const GROWTH_BYTES = 1024 ** 3;
const CAPTURE_MINUTES = 10;

const total = (sizes: Iterable<number>): number => [...sizes].reduce((sum, size) => sum + size, 0);

/** Fails when `files` are too much larger than the tree `start`. */
export const checkGrowth = Effect.fnUntraced(function* (
  layout: Layout,
  start: string,
  files: Scan["files"],
): GitSteps<void> {
  const size = total(Array.from(files.values(), (file) => file.size));
  if (size <= GROWTH_BYTES) return;
  const before = yield* sizesIn(layout, start);
  if (size - total(before.values()) <= GROWTH_BYTES) return;
  const growth = ([path, file]: readonly [RawPath, FileStats]): number => file.size - (before.get(path) ?? 0);
  const [path, { size: bytes }] = [...files].reduce((most, file) => (growth(file) > growth(most) ? file : most));
  const culprit = `${oneLine(toText(path), 200)} grew most, to ${formatCount(bytes)} bytes`;
  return yield* new RunError({
    kind: "output-limit",
    message: `The worktree's files grew by over 1 GiB, so the change cannot be captured. ${culprit}.`,
    hint: `The work is kept in ${layout.tree}. Delete or ignore the large files there, and \`subagent diff\` shows the rest.`,
  });
});

/** Capture comes after a run's deadline or cancel too, so it needs a limit of its own. */
export const withCaptureDeadline = <A>(layout: Layout, work: Git<A>): Git<A> =>
  Effect.timeoutOrElse(work, {
    duration: CAPTURE_MINUTES * 60_000,
    orElse: () =>
      new RunError({
        kind: "timeout",
        message: `Capturing the change took over ${CAPTURE_MINUTES} minutes.`,
        hint: `The work is kept in ${layout.tree}. Delete what does not belong there, and try \`subagent diff\`.`,
      }),
  });
