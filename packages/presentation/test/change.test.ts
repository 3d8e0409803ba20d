import { expect, test } from "vitest";
import { describeLeftOut, describeNoChange, describeNothingApplied } from "../src/change.ts";

const entries = (reason, ...paths: string[]) => paths.map((path) => ({ path, reason }));

test("no file changed only when the worktree was read and holds nothing of the agent's own", () => {
  expect(describeNoChange({ leftOut: entries("build-output", "__pycache__/") })).toBe("No file changed.");
  expect(describeNoChange({ leftOut: entries("ignored", "a.log") })).toBe("The change is empty.");
  expect(describeNoChange({ captureFailed: true })).toContain("not known");
});

test("the tree is said to have the change only when there is one, and the user has not rewritten it", () => {
  expect(describeNothingApplied({ files: [] })).toContain("has this change");
  expect(describeNothingApplied({ files: [], empty: true })).not.toContain("has this change");
  expect(describeNothingApplied({ files: [], edited: ["a"] })).not.toContain("has this change");
});

test("left-out files are listed briefly, as text, each kind with the way to get it", () => {
  const leftOut = [
    ...entries("ignored", "a\nb"),
    ...entries("name", "git~1"),
    ...entries("build-output", "1.o", "2.o", "3.o", "4.o", "5.o", "6.o"),
  ];
  expect(describeLeftOut({ leftOut, path: "/state/tree" }, "3fa9")).toEqual([
    "The change leaves out these files that the agent wrote:",
    '  "a\\nb" (git ignores it)',
    "  git~1 (git refuses its name)",
    "To get them: `subagent apply 3fa9 --include-ignored .`, or a path in place of the dot.",
    "Copy a refused name by hand from /state/tree",
    "Build output, left out: 1.o, 2.o, 3.o, 4.o, and 2 more",
  ]);
});
