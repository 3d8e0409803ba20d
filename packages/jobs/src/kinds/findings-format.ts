import type { AnswerFormat } from "@pi-cli-subagent/core";
import { FINDINGS_SCHEMA, readAnswer } from "@pi-cli-subagent/review";
import { VERDICTS_SCHEMA, verdictsIn } from "@pi-cli-subagent/review/internal";
import { lenientFormat } from "@pi-cli-subagent/runs/internal";
import * as Result from "effect/Result";
import type { Json } from "effect/Schema";
import { type ParseError, parse } from "jsonc-parser";

/** Takes comments and trailing commas. Text that was cut short is refused, since it may have lost a finding. */
const parseLoosely = (text: string): Json => {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) throw new SyntaxError("Not JSON");
  return value;
};

/** Of several lists in one answer the longest counts, so that an empty example cannot hide the findings. */
export const FINDINGS_FORMAT: AnswerFormat = lenientFormat(FINDINGS_SCHEMA, parseLoosely, (values) => {
  const [answer] = values
    .flatMap((value) => readAnswer(value) ?? [])
    .sort((a, b) => b.findings.length - a.findings.length);
  return answer ? Result.succeed(answer) : Result.fail("The answer holds no list of findings in JSON.");
});

/** Of several lists in one answer all count, so that a draft and its correction read as two answers. */
export const VERDICTS_FORMAT: AnswerFormat = lenientFormat(VERDICTS_SCHEMA, parseLoosely, (values) => {
  const lists = values.map(verdictsIn).filter((list) => list !== undefined);
  // One list is found more than once: in its code block, and between its brackets.
  const verdicts = [...new Map(lists.map((list) => [JSON.stringify(list), list])).values()].flat();
  return lists.length > 0 ? Result.succeed({ verdicts }) : Result.fail("The answer holds no list of verdicts in JSON.");
});
