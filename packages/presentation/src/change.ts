import type { Outcome, Workspace } from "@pi-cli-subagent/core";
import { fileName, firstItems } from "./text.ts";

type Captured = Partial<Pick<Workspace, "path" | "captureFailed" | "leftOut">>;
export type ChangedFile = Workspace["files"][number] & { readonly runsLater?: string | null };

interface Applied {
  readonly files: ReadonlyArray<string>;
  readonly edited?: ReadonlyArray<string>;
  readonly empty?: true;
  readonly branch?: { readonly name: string; readonly commit: string; readonly parent: string | null };
}

const WORK_SHOWN = 10;
const OUTPUT_SHOWN = 4;
const REASONS = {
  ignored: "git ignores it",
  setup: "setup created it",
  name: "git refuses its name",
} as const;

/** `a.ts`, or `old.ts → new.ts` for a rename. */
export const describePath = ({ path, from }: ChangedFile): string =>
  from === undefined ? fileName(path) : `${fileName(from)} → ${fileName(path)}`;

/** Whether the agent wrote something that is left out and is not build output. */
export const hasLeftOutWork = ({ leftOut = [] }: Captured): boolean =>
  leftOut.some(({ reason }) => reason !== "build-output");

/** What to say in place of an empty list of files. */
export const describeNoChange = (captured: Captured): string => {
  if (captured.captureFailed) return "The worktree could not be read, so what changed there is not known.";
  return hasLeftOutWork(captured) ? "The change is empty." : "No file changed.";
};

/** Lines that name what a change leaves out, and say how to get it. `program` is what the user types. */
export const describeLeftOut = (
  { leftOut = [], path: folder }: Captured,
  id: string,
  program = "subagent",
): string[] => {
  const work = leftOut.flatMap(({ path, reason }) =>
    reason === "build-output" ? [] : [`  ${fileName(path)} (${REASONS[reason]})`],
  );
  const output = leftOut.filter(({ reason }) => reason === "build-output").map(({ path }) => fileName(path));
  const source = folder ? fileName(folder) : `the worktree. \`subagent show ${id} --json\` gives its folder.`;
  const canInclude = leftOut.some(({ reason }) => reason === "ignored" || reason === "setup");
  return [
    ...(work.length > 0
      ? ["The change leaves out these files that the agent wrote:", ...firstItems(work, WORK_SHOWN, "  ")]
      : []),
    ...(canInclude
      ? [`To get them: \`${program} apply ${id} --include-ignored .\`, or a path in place of the dot.`]
      : []),
    ...(leftOut.some(({ reason }) => reason === "name") ? [`Copy a refused name by hand from ${source}`] : []),
    ...(output.length > 0 ? [`Build output, left out: ${firstItems(output, OUTPUT_SHOWN).join(", ")}`] : []),
  ];
};

/** What an apply that wrote no file found. */
export const describeNothingApplied = ({ empty, edited }: Applied, toBranch = false): string => {
  if (empty) return "Nothing to apply: the change is empty.";
  if (toBranch) return "No branch was made: your commits have this change already.";
  return edited ? "Nothing to apply." : "Nothing to apply: your tree has this change already.";
};

export const describeBranch = ({ name, commit, parent }: NonNullable<Applied["branch"]>): string =>
  `Made the branch ${fileName(name)}, with commit ${commit.slice(0, 8)}${parent ? ` on top of ${parent.slice(0, 8)}` : ""}`;

export const describeEdited = ({ edited }: Applied): string[] =>
  edited
    ? [
        "You have changed these since an earlier apply, and your edits stay:",
        ...edited.map((path) => `  ${fileName(path)}`),
      ]
    : [];

export const countWorktrees = (runs: ReadonlyArray<Outcome>): number =>
  new Set(runs.flatMap(({ mode, workspace, cwd }) => (mode === "write" ? [workspace?.path ?? cwd] : []))).size;
