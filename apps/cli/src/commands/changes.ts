import { isUtf8 } from "node:buffer";
import {
  countWorktrees,
  describeBranch,
  describeEdited,
  describeLeftOut,
  describeNothingApplied,
  describeStat,
  fileName,
  showControls,
  viewChange,
} from "@pi-cli-subagent/presentation";
import { jsonLine, printable } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { EXIT } from "../exit.ts";
import { fileLine } from "../render/outcome.ts";
import { problemText, type Screen } from "../terminal.ts";
import type { Handler } from "./handler.ts";

export const diff: Handler = (call) => (call.flags.stat ? printStat(call) : printPatch(call));

const printStat: Handler = ({ subagent, args: [id = ""], flags, terminal: { out } }) =>
  Effect.map(subagent.diffStat(id, { includeIgnored: flags["include-ignored"] }), (attempts) => {
    out.write(flags.json ? attempts.map(jsonLine).join("") : `${describeStat(attempts).join("\n")}\n`);
    return EXIT.ok;
  });

/** The file list goes to standard error, so that standard output is a patch that `git apply` takes. */
const printPatch: Handler = Effect.fnUntraced(function* ({ subagent, args: [id = ""], flags, terminal: { out, err } }) {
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
  subagent.apply(id, { includeIgnored: flags["include-ignored"], branch: flags.branch }).pipe(
    Effect.map((applied): number => {
      const { files, branch, warnings = [] } = applied;
      const heading = branch ? `${describeBranch(branch)}:` : "Applied:";
      const lines = [
        files.length === 0 ? describeNothingApplied(applied, flags.branch !== undefined) : heading,
        ...files.map((path) => `  ${fileName(path)}`),
        ...(branch ? ["Your files and index are as they were."] : []),
        ...describeEdited(applied),
        ...describeLeftOut(applied, id),
      ];
      out.write(flags.json ? jsonLine({ applied: true, ...applied }) : `${lines.join("\n")}\n`);
      for (const { message } of warnings) err.write(`${err.paint("yellow", "warning:")} ${printable(message)}\n`);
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

export const discard: Handler = Effect.fnUntraced(function* ({ subagent, args: [id = ""], flags, terminal: { out } }) {
  // The count is only for the message, so a result that cannot be read must not keep the worktree.
  const { runs } = yield* Effect.orElseSucceed(subagent.show(id), () => ({ runs: [] }));
  const worktrees = countWorktrees(runs);
  yield* subagent.discard(id);
  const what = worktrees > 1 ? `${worktrees} worktrees and their changes` : "the worktree and its change";
  out.write(flags.json ? jsonLine({ discarded: true }) : `Discarded ${what}.\n`);
  return EXIT.ok;
});
