import type { SetupOptions } from "@pi-cli-subagent/runtime";
import { jsonLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { EXIT } from "../exit.ts";
import { problemText } from "../terminal.ts";
import type { Handler } from "./handler.ts";

export const setup: Handler = Effect.fnUntraced(function* ({ subagent, args: [host], flags, terminal: { out, err } }) {
  const result = yield* subagent.setup({
    // The call checks it.
    host: host as SetupOptions["host"],
    stopHook: flags["stop-hook"],
    remove: flags.remove,
    dryRun: flags["dry-run"],
    program: process.argv[1],
  });
  const { renderSetup } = yield* Effect.promise(() => import("../render/setup.ts"));
  out.write(flags.json ? jsonLine(result) : renderSetup(result, out));
  if (!flags.json)
    for (const message of result.warnings) err.write(problemText(err, "warning", { message, hint: null }));
  return EXIT.ok;
});
