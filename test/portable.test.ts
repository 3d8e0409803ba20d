import { expect, test } from "vitest";
import { portableTests } from "../scripts/test/portable.ts";

const FILES = [
  "packages/review/src/merge.ts",
  "packages/review/test/merge.test.ts",
  "packages/sandbox-env/test/containment/windows.wine.test.ts",
  "packages/sandbox-env/test/fence.test.ts",
  "packages/sandbox-env/test/sandbox-runtime.test.ts",
  "test/install.slow.test.ts",
];

test("Linux runs every test, and another platform runs what it can and counts the rest", () => {
  expect(portableTests("linux", "quick", FILES)).toBeUndefined();
  expect(portableTests("darwin", "quick", FILES)).toEqual({
    run: [FILES[1], FILES[4]],
    note: expect.stringMatching(/^Not run here: 1 of 3 test files.*\n {2}packages\/sandbox-env: 1\n/),
  });
  expect(portableTests("win32", "quick", FILES)?.run).toEqual([FILES[1]]);
  expect(portableTests("win32", "slow", FILES)).toEqual({ run: [], note: expect.stringContaining("\n  test: 1\n") });
});
