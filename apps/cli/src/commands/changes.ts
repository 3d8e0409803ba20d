import { isUtf8 } from "node:buffer";
import {
  describeEdited,
  describeLeftOut,
  describeNothingApplied,
  fileName,
  showControls,
  viewChange,
} from "@pi-cli-subagent/presentation";
import { jsonLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { EXIT } from "../exit.ts";
import { fileLine } from "../render/outcome.ts";
import { problemText, type Screen } from "../terminal.ts";
import type { Handler } from "./handler.ts";

/** The file list goes to standard error, so that standard output is a patch that `git apply` takes. */
export const diff: Handler = Effect.fnUntraced(function* ({
  subagent,
  args: [id = ""],
  flags,
  terminal: { out, err },
}) {
  const change = yield* subagent.diff(id, { includeIgnored: flags["include-ignored"] });
  const { files, patch, leftOut } = change;
  const text = (): string => Buffer.from(patch).toString("utf8");
  if (flags.json) {
    // JSON cannot hold the bytes of a text file in another encoding.
    const exact = isUtf8(patch) ? {} : { patchBase64: Buffer.from(patch).toString("base64") };
    out.write(jsonLine({ files, patch: text(), ...exact, leftOut }));
    return EXIT.ok;
  }
  const lines = files.map(
    (file) => fileLine(file) + (file.runsLater ? err.paint("yellow", `  runs by itself later: ${file.runsLater}`) : ""),
  );
  const view = viewChange(change, id);
  const listed = [...(view.noChange ? [view.noChange] : lines), ...view.leftOut];
  err.write(`${listed.join("\n")}\n${files.length > 0 ? "\n" : ""}`);
  out.write(process.stdout.isTTY ? patchText(out, text()) : patch);
  return EXIT.ok;
});

const patchText = ({ paint }: Screen, patch: string): string =>
  showControls(patch).replace(/^(diff |@@|\+|-).*$/gm, (line, start) =>
    paint(start === "+" ? "green" : start === "-" ? "red" : start === "@@" ? "cyan" : "bold", line),
  );

export const apply: Handler = ({ subagent, args: [id = ""], flags, terminal: { out, err } }) =>
  subagent.apply(id, { includeIgnored: flags["include-ignored"] }).pipe(
    Effect.map((applied): number => {
      const { files } = applied;
      const lines = [
        files.length === 0 ? describeNothingApplied(applied) : "Applied:",
        ...files.map((path) => `  ${fileName(path)}`),
        ...describeEdited(applied),
        ...describeLeftOut(applied, id),
      ];
      out.write(flags.json ? jsonLine({ applied: true, ...applied }) : `${lines.join("\n")}\n`);
      return EXIT.ok;
    }),
    Effect.catchTag("ApplyConflict", ({ message, hint, files }) =>
      Effect.sync(() => {
        if (flags.json) out.write(jsonLine({ applied: false, files, message, hint }));
        err.write(problemText(err, "conflict", { message, hint }));
        return EXIT.failed;
      }),
    ),
  );

export const discard: Handler = ({ subagent, args: [id = ""], flags, terminal: { out } }) =>
  Effect.map(subagent.discard(id), () => {
    out.write(flags.json ? jsonLine({ discarded: true }) : "Discarded the worktree and its change.\n");
    return EXIT.ok;
  });
