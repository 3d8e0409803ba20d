import type { Sandbox } from "@pi-cli-subagent/core";
import type { FullReport, ReviewSubject } from "@pi-cli-subagent/review";
import { type LiveDismissal, liveDismissals, matchDismissals, openSources } from "@pi-cli-subagent/review/internal";
import * as Effect from "effect/Effect";
import { readDismissals } from "./store.ts";

/** The dismissals whose code the reviewed tree has now, and a warning for each that could not be read. */
export const recallDismissals = Effect.fnUntraced(function* (
  subject: ReviewSubject,
): Effect.fn.Return<
  { readonly live: ReadonlyArray<LiveDismissal>; readonly warnings: ReadonlyArray<string> },
  never,
  Sandbox
> {
  const { dismissals, problems } = yield* readDismissals(subject.root);
  const warnings = problems.map(({ message, hint }) => `${message} ${hint ?? ""}`.trim());
  return { live: yield* liveDismissals(dismissals, yield* openSources(subject)), warnings };
});

/**
 * The dismissal of each finding that has one, by the finding's id. It reads the tree again, since the code may have
 * changed while the agents worked. The report gains a warning for each dismissal that does not count.
 */
export const findDismissed = Effect.fnUntraced(function* (
  report: FullReport,
): Effect.fn.Return<
  { readonly report: FullReport; readonly dismissed: ReadonlyMap<string, LiveDismissal> },
  never,
  Sandbox
> {
  const { subject, findings } = report;
  const { live, warnings } = yield* recallDismissals(subject);
  const warned = { ...report, subject: { ...subject, warnings: [...(subject.warnings ?? []), ...warnings] } };
  return { report: warnings.length === 0 ? report : warned, dismissed: matchDismissals(live, findings) };
});
