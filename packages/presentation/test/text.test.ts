import { expect, test } from "vitest";
import { painter } from "../src/paint.ts";
import { fileName } from "../src/text.ts";

test("a name with a control character is quoted, and the character is shown", () => {
  expect(["a b", "a\tb", "a\x1b[2Jb", "a\u202eb"].map(fileName)).toEqual([
    "a b",
    '"a\\tb"',
    '"a\\u001b[2Jb"',
    '"a<U+202E>b"',
  ]);
});

test("paint ends only its own styles, and adds none without colour", () => {
  expect(painter(true)(["bold", "red"], "a")).toBe("\x1b[1m\x1b[31ma\x1b[39m\x1b[22m");
  expect([painter(true)([], "a"), painter(false)(["bold", "red"], "a")]).toEqual(["a", "a"]);
});
