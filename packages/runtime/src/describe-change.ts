import type { Workspace } from "@pi-cli-subagent/core";
import { printable } from "@pi-cli-subagent/system";
import type { Applied } from "@pi-cli-subagent/worktree";

type Seen = Partial<Pick<Workspace, "path" | "captureFailed" | "leftOut">>;

const WORK_SHOWN = 10;
const OUTPUT_SHOWN = 4;
const REASONS = {
  ignored: "git ignores it",
  setup: "setup created it",
  name: "git refuses its name",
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
export const describeLeftOut = ({ leftOut = [], path: folder }: Seen, id: string, program = "subagent"): string[] => {
  const work = leftOut.flatMap(({ path, reason }) =>
    reason === "build-output" ? [] : [`  ${fileName(path)} (${REASONS[reason]})`],
  );
  const output = leftOut.filter(({ reason }) => reason === "build-output").map(({ path }) => fileName(path));
  const first = (items: string[], limit: number, indent = ""): string[] =>
    items.length > limit ? [...items.slice(0, limit), `${indent}and ${items.length - limit} more`] : items;
  const source = folder ? fileName(folder) : `the worktree. \`subagent show ${id} --json\` gives its folder.`;
  const canInclude = leftOut.some(({ reason }) => reason === "ignored" || reason === "setup");
  return [
    ...(work.length > 0
      ? ["The change leaves out these files that the agent wrote:", ...first(work, WORK_SHOWN, "  ")]
      : []),
    ...(canInclude
      ? [`To get them: \`${program} apply ${id} --include-ignored .\`, or a path in place of the dot.`]
      : []),
    ...(leftOut.some(({ reason }) => reason === "name") ? [`Copy a refused name by hand from ${source}`] : []),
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
