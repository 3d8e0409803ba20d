import type { Workspace } from "@pi-cli-subagent/core";
import { printable } from "@pi-cli-subagent/core/internal";
import type { Applied } from "@pi-cli-subagent/worktree";

type Seen = Pick<Workspace, "captureFailed" | "leftOut">;

const WORK_SHOWN = 10;
const OUTPUT_SHOWN = 4;
const REASONS = {
  ignored: "git ignores it",
  setup: "setup created it",
  name: "git refuses its name, so copy it from the worktree by hand",
} as const;

/** A name with a newline or an escape in it is shown quoted, so that it cannot pass for another. */
export const fileName = (path: string): string =>
  printable(path) === path && !/[\n\t]/.test(path) ? path : printable(JSON.stringify(path));

/** Whether the agent wrote something that is left out and is not build output. */
export const hasLeftOutWork = ({ leftOut = [] }: Seen): boolean =>
  leftOut.some(({ reason }) => reason !== "build-output");

/** What to say in place of an empty list of files. */
export const describeNoChange = (seen: Seen): string => {
  if (seen.captureFailed) return "The worktree could not be read, so what changed there is not known.";
  return hasLeftOutWork(seen) ? "The change is empty." : "No file changed.";
};

/** Lines that name what a change leaves out, and say how to get it. `program` is what the user types. */
export const describeLeftOut = ({ leftOut = [] }: Seen, id: string, program = "subagent"): string[] => {
  const work = leftOut.flatMap(({ path, reason }) =>
    reason === "build-output" ? [] : [`  ${fileName(path)} (${REASONS[reason]})`],
  );
  const output = leftOut.filter(({ reason }) => reason === "build-output").map(({ path }) => fileName(path));
  const first = (items: string[], limit: number, indent = ""): string[] =>
    items.length > limit ? [...items.slice(0, limit), `${indent}and ${items.length - limit} more`] : items;
  const canInclude = leftOut.some(({ reason }) => reason === "ignored" || reason === "setup");
  return [
    ...(work.length > 0 ? ["The agent also wrote these, which are left out:", ...first(work, WORK_SHOWN, "  ")] : []),
    ...(canInclude ? [`To get them: \`${program} apply ${id} --include-ignored .\` (or a path for the dot)`] : []),
    ...(output.length > 0 ? [`Build output, left out: ${first(output, OUTPUT_SHOWN).join(", ")}`] : []),
  ];
};

/** What an apply that wrote no file found. */
export const describeNothingApplied = ({ empty, edited }: Applied): string => {
  if (empty) return "Nothing to apply: the change is empty.";
  return edited ? "Nothing to apply." : "Nothing to apply: your tree has this change already.";
};

export const describeEdited = ({ edited }: Applied): string[] =>
  edited
    ? [
        "You have changed these since an earlier apply, and your edits stay:",
        ...edited.map((path) => `  ${fileName(path)}`),
      ]
    : [];
