import * as Result from "effect/Result";
import { expect, it } from "vitest";
import { FINDINGS_FORMAT } from "../src/kinds/findings-format.ts";

const FINDING = '{"file":"a.js","line":1,"severity":"low","title":"Wrong","detail":""}';

it.each([
  `{"summary":"","findings":[${FINDING},{"file":"b.js","severity":"crit`,
  `{"summary":"","findings":[${FINDING}`,
  "[".repeat(100_000),
  "Looks good to me.",
  "",
])("refuses an answer that was cut short, or has no list (%#)", (text) => {
  expect(Result.isFailure(FINDINGS_FORMAT.read(text, undefined))).toBe(true);
});

it("takes comments, trailing commas and a fence of tildes", () => {
  const text = `I {checked} it.\n~~~json\n{ // one\n"findings": [${FINDING},], }\n~~~`;
  expect(Result.getOrThrow(FINDINGS_FORMAT.read(text, undefined))).toEqual({
    summary: "",
    findings: [JSON.parse(FINDING)],
  });
});
