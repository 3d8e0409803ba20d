import { InvalidRequest } from "@pi-cli-subagent/core";
import {
  describeDismissed,
  describeUndone,
  NO_DISMISSALS,
  painter,
  viewDismissal,
} from "@pi-cli-subagent/presentation";
import { jsonLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { EXIT } from "../exit.ts";
import { problemText } from "../terminal.ts";
import type { Handler } from "./handler.ts";

export const dismiss: Handler = Effect.fnUntraced(function* (call) {
  const { subagent, args, flags, terminal } = call;
  const [finding, reason] = args;
  const { cwd, undo, json } = flags;
  if ([finding, flags.list, undo].filter((given) => given !== undefined).length !== 1) {
    return yield* new InvalidRequest({
      message: "Give one of FINDING, --list and --undo FINDING.",
      hint: "FINDING is the id that a review's report shows beside it.",
    });
  }
  if (finding !== undefined) {
    const dismissal = yield* subagent.dismiss(finding, { reason, cwd });
    terminal.out.write(json ? jsonLine(dismissal) : `${describeDismissed(dismissal).join("\n")}\n`);
  } else if (undo !== undefined) {
    const undone = yield* subagent.undoDismissal(undo, { cwd });
    terminal.out.write(json ? jsonLine(undone) : `${describeUndone(undone)}\n`);
  } else return yield* list(call);
  return EXIT.ok;
});

const list: Handler = Effect.fnUntraced(function* ({ subagent, flags, terminal: { out, err } }) {
  const { dismissals, problems } = yield* subagent.listDismissals({ cwd: flags.cwd });
  const paint = painter(out.hasColor);
  const lines = dismissals
    .map(viewDismissal)
    .flatMap(({ heading, notes }) => [heading, ...notes.map((note) => `  ${paint("dim", note)}`)]);
  out.write(flags.json ? dismissals.map(jsonLine).join("") : lines.map((line) => `${line}\n`).join(""));
  for (const problem of problems) err.write(problemText(err, "skipped", problem));
  if (dismissals.length + problems.length === 0 && !flags.json) err.write(`${NO_DISMISSALS}\n`);
  return EXIT.ok;
});
