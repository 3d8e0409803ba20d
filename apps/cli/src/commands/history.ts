import { InvalidRequest } from "@pi-cli-subagent/core";
import { count, describeCancel, describeUsage } from "@pi-cli-subagent/presentation";
import type { CallError } from "@pi-cli-subagent/runtime";
import { isFinished, type TaggedResult } from "@pi-cli-subagent/runtime/apps";
import { jsonLine, oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { EXIT, worst } from "../exit.ts";
import { eventText } from "../render/event.ts";
import { listText } from "../render/list.ts";
import { printResult } from "../render/result.ts";
import { problemText } from "../terminal.ts";
import type { CommandContext, Handler } from "./handler.ts";

export const list: Handler = Effect.fnUntraced(function* ({ subagent, flags, terminal: { out, err } }) {
  if (flags.limit !== undefined && !/^[1-9]\d*$/.test(flags.limit)) {
    return yield* new InvalidRequest({
      message: `--limit cannot be "${oneLine(flags.limit, 40)}".`,
      hint: "Give a whole number above zero, or --all.",
    });
  }
  const limit = flags.all ? Number.POSITIVE_INFINITY : flags.limit === undefined ? undefined : Number(flags.limit);
  const { runs, landings, problems, total } = yield* subagent.list({ cwd: flags.cwd, limit });
  const rows = runs.map((run) => ({ ...run, landing: landings?.[run.id] }));
  out.write(flags.json ? rows.map(jsonLine).join("") : listText(out, rows, Date.now()));
  for (const problem of problems) err.write(problemText(err, "skipped", problem));
  const more = total - runs.length - problems.length;
  if (more > 0) err.write(`${more} more; --all shows them.\n`);
  if (total === 0 && !flags.json) err.write("There are no runs yet.\n");
  return EXIT.ok;
});

export const usage: Handler = Effect.fnUntraced(function* ({ subagent, flags, terminal: { out, err } }) {
  const report = yield* subagent.usage({ since: flags.since });
  out.write(flags.json ? jsonLine(report) : `${describeUsage(report).join("\n")}\n`);
  for (const problem of report.problems) err.write(problemText(err, "skipped", problem));
  return EXIT.ok;
});

/** Every id is looked up before any is acted on. */
const lookUp = ({ subagent, args, flags }: CommandContext): Effect.Effect<ReadonlyArray<TaggedResult>, CallError> =>
  Effect.forEach(args, (id) =>
    Effect.filterOrFail(
      subagent.show(id),
      (result) =>
        result.kind === "review" ||
        !(flags["fail-on"] || (flags.format && flags.format !== "text" && flags.format !== "json")),
      () =>
        new InvalidRequest({
          message: `${id} is not a review's group, so it has no report.`,
          hint: "Give the review's groupId, or leave out --format and --fail-on.",
        }),
    ),
  );

const printAll = ({ terminal, flags }: CommandContext, results: ReadonlyArray<TaggedResult>): Effect.Effect<number> => {
  const runs = results.flatMap((result) => (result.kind === "runs" ? result.runs : []));
  const parts = [{ kind: "runs", runs } as const, ...results.filter((result) => result.kind !== "runs")];
  return Effect.map(
    Effect.forEach(parts, (part) => printResult(terminal, part, flags)),
    (codes) => worst(codes.flat()),
  );
};

/** Showing a failed run is no failure, unless it is asked to be a gate. */
export const show: Handler = Effect.fnUntraced(function* (call) {
  const code = yield* printAll(call, yield* lookUp(call));
  return call.flags["fail-on"] ? code : EXIT.ok;
});

export const wait: Handler = Effect.fnUntraced(function* (call) {
  yield* lookUp(call);
  return yield* printAll(call, yield* Effect.forEach(call.args, call.subagent.wait));
});

export const cancel: Handler = Effect.fnUntraced(function* (call) {
  yield* lookUp(call);
  const { subagent, args, flags, terminal } = call;
  const results = yield* Effect.forEach(args, (id) => subagent.cancel(id), { concurrency: "unbounded" });
  const runs = results.flatMap((result) => result.runs);
  for (const run of runs) terminal.out.write(flags.json ? jsonLine(run) : `${run.id} ${describeCancel(run)}\n`);
  return results.every(isFinished) ? EXIT.ok : EXIT.failed;
});

export const logs: Handler = ({ subagent, args: [id = ""], flags, terminal }) =>
  subagent.logs(id, { follow: flags.follow }).pipe(
    Stream.runForEachArray((events) =>
      terminal.stream(
        events.map((event) => (flags.json || flags.events ? jsonLine(event) : eventText(terminal.out, event))).join(""),
      ),
    ),
    Effect.as(EXIT.ok),
  );

export const prune: Handler = Effect.fnUntraced(function* ({ subagent, flags, terminal: { out } }) {
  const pruned = yield* subagent.prune({ olderThan: flags["older-than"], dryRun: flags["dry-run"] });
  const { removed, kept, olderThan } = pruned;
  const lines = [
    olderThan === "off"
      ? 'Nothing is pruned while the age is "off".'
      : `${flags["dry-run"] ? "Would remove" : "Removed"} ${count(removed.length, "run")} older than ${olderThan}.`,
    ...kept.map(({ id, reason }) => `Kept ${id}. ${oneLine(reason, 300)}`),
  ];
  out.write(flags.json ? jsonLine(pruned) : `${lines.join("\n")}\n`);
  return EXIT.ok;
});
