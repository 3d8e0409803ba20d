import { hasEnded } from "@pi-cli-subagent/core";
import { describeCancel, describeUsage, listNotes } from "@pi-cli-subagent/presentation";
import type { CallError } from "@pi-cli-subagent/runtime";
import { isFinished, Operations } from "@pi-cli-subagent/runtime/apps";
import * as Effect from "effect/Effect";
import { runTool } from "../call.ts";
import type { Host } from "../host.ts";
import { notify } from "../notify.ts";
import { applyChange, discardChange, showChange, showStat } from "./changes.ts";
import { dismissFinding } from "./dismiss.ts";
import { dispatchByHand, sendAnswer } from "./dispatch.ts";
import { withShownFindings } from "./fix.ts";
import { showNotice } from "./notice.ts";
import { type Command, PI_VERBS, parseCommand } from "./parse.ts";

const LISTED = 20;

/** `/subagent`. What goes wrong is shown to the user, with the fix. */
export const runCommand = (host: Host, line: string): Effect.Effect<void, never, Operations> =>
  Effect.fromResult(parseCommand(line)).pipe(
    Effect.flatMap((command) => withResolvedId(command, host.ctx.cwd)),
    Effect.flatMap((command) => execute(host, command)),
    Effect.catch(({ message, hint }) =>
      Effect.sync(() => notify(host.ctx, [message, hint].filter(Boolean).join("\n"), "error")),
    ),
  );

/** `last` is looked up once, so that what the user confirms is what happens. */
const withResolvedId = Effect.fnUntraced(function* (
  command: Command,
  cwd: string,
): Effect.fn.Return<Command, CallError, Operations> {
  const { resolveId } = yield* Operations;
  if (command.verb !== "dispatch") {
    const takesRun = PI_VERBS.get(command.verb)?.args.startsWith("RUN");
    return takesRun ? { ...command, target: yield* resolveId(command.target, cwd) } : command;
  }
  const { resume } = command.args;
  if (typeof resume !== "string") return command;
  return { ...command, args: { ...command.args, resume: yield* resolveId(resume, cwd) } };
});

const execute = Effect.fnUntraced(function* (
  host: Host,
  command: Command,
): Effect.fn.Return<void, CallError | Effect.Error<ReturnType<typeof applyChange>>, Operations> {
  const subagent = yield* Operations;
  const { cwd } = host.ctx;
  switch (command.verb) {
    case "help":
      return showNotice(host, { kind: "help" });
    case "doctor": {
      const report = yield* subagent.doctor({ cwd, agent: command.target || undefined });
      return showNotice(host, { kind: "doctor", report });
    }
    case "list": {
      const { runs, landings, total, problems } = yield* subagent.list({ cwd, limit: LISTED });
      const rows = runs.map((run) => {
        const { id, agent, status, failure, title } = run;
        return { id, agent, status, failure, title, notes: listNotes(run, landings?.[id]) };
      });
      return showNotice(host, { kind: "list", rows, total, problems: problems.map(({ message }) => message) });
    }
    case "usage": {
      const report = yield* subagent.usage({ since: command.since });
      const lines = [...describeUsage(report), ...report.problems.map(({ message }) => message)];
      return showNotice(host, { kind: "stat", lines });
    }
    case "show": {
      if (!isFinished(yield* subagent.show(command.target)))
        return notify(host.ctx, `${command.target} has not ended yet.`, "info");
      const args = { action: "show", id: command.target };
      return sendAnswer(host, yield* runTool(host, "dispatch_runs", args, undefined, () => {}));
    }
    case "cancel": {
      const { runs } = yield* subagent.cancel(command.target);
      const lines = runs.map((run) => `Run ${run.id}${hasEnded(run) ? `: ${run.status}.` : ` ${describeCancel(run)}`}`);
      return notify(host.ctx, lines.join("\n"), "info");
    }
    case "diff":
      if (command.stat) return yield* showStat(host, command.target, command.includeIgnored);
      return void (yield* showChange(host, command.target, command.includeIgnored));
    case "apply":
      return yield* applyChange(host, command.target, command);
    case "discard":
      return yield* discardChange(host, command.target);
    case "dismiss":
      return yield* dismissFinding(host, command);
    case "dispatch": {
      if (command.tool === "dispatch_fix")
        return yield* dispatchByHand(host, command.tool, yield* withShownFindings(host, command.args));
      const { resume } = command.args;
      const earlier = typeof resume === "string" ? (yield* subagent.show(resume)).runs[0] : undefined;
      return yield* dispatchByHand(host, earlier?.mode === "read-only" ? "dispatch" : command.tool, command.args);
    }
  }
});
