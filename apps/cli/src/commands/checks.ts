import { DOCTOR_LABEL_WIDTH, doctorRows } from "@pi-cli-subagent/presentation";
import { jsonLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { EXIT } from "../exit.ts";
import type { Handler } from "./handler.ts";

/** An agent that is not installed is reported. It is a failure only if it was asked for by name. */
export const doctor: Handler = Effect.fnUntraced(function* ({ subagent, args: [agent], flags, terminal: { out } }) {
  const report = yield* subagent.doctor({ agent, cwd: flags.cwd, login: flags.login, containment: flags.containment });
  const lines = doctorRows(report, out.paint).map(
    ([label, text]) => label + text.replaceAll("\n", `\n${" ".repeat(DOCTOR_LABEL_WIDTH)}`),
  );
  out.write(flags.json ? jsonLine(report) : `${lines.join("\n")}\n`);
  return agent === undefined || report.agents.every(({ ready }) => ready) ? EXIT.ok : EXIT.failed;
});

export const verify: Handler = Effect.fnUntraced(function* ({
  subagent,
  args: [agent],
  flags,
  terminal: { out, err },
}) {
  if (flags.live) err.write("--live uses your real login and model, and costs tokens.\n");
  else if (err.isTerminal) err.write(err.paint("dim", "Driving the installed CLIs against a scripted model…\n"));
  const report = yield* subagent.verify({ agent, live: flags.live, containment: flags.containment });
  const { renderVerify } = yield* Effect.promise(() => import("@pi-cli-subagent/verify"));
  out.write(flags.json ? jsonLine(report) : renderVerify(report, { color: out.hasColor, width: out.columns() }));
  return report.ok ? EXIT.ok : EXIT.failed;
});
