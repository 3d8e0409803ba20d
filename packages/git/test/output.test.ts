import { indexEntry, parseRawDiff, submodulesIn, treeEntry } from "@pi-cli-subagent/git";
import { expect, test } from "vitest";

const NAME = "a b\tc\n:d";

test("a listing's entries keep names that hold git's own separators", () => {
  expect(treeEntry(`100644 blob abc      12\t${NAME}`)).toEqual({ mode: "100644", id: "abc", size: 12, path: NAME });
  expect(indexEntry(`S 100755 abc 0\t${NAME}`)).toEqual({ tag: "S", mode: "100755", id: "abc", path: NAME });
  expect(submodulesIn(["100644 abc 0\t160000", `160000 abc 0\t${NAME}`])).toEqual([NAME]);
});

test("a raw diff gives renames, conflicts and whatever follows the records", () => {
  const { records, rest } = parseRawDiff(`:100644 100755 a b R086\0:old\0${NAME}\0:100644 000000 c 0 U\0both\0\0patch`);
  expect(records).toMatchObject([
    { file: { change: "renamed", from: ":old", path: NAME }, after: { mode: "100755", id: "b" }, isUnmerged: false },
    { file: { path: "both" }, isUnmerged: true },
  ]);
  expect(rest).toBe("\0patch");
});
