import { execFileSync } from "node:child_process";
import { codeBlocks, PAGES } from "@pi-cli-subagent/test-fixtures/examples";
import * as Result from "effect/Result";
import { expect, it } from "vitest";
import { parse } from "../apps/cli/src/parse.ts";

/** The arguments of each `subagent` call, up to a comment, a pipe or a redirection. */
const CALL = /(?:^(?:\$ )?|[|(] ?)(?:subagent|npm start --) ((?:"[^"\n]*"|'[^'\n]*'|\\\n|[^\n#|&;<>()"'])*)/gm;

const calls = PAGES.flatMap((page) =>
  codeBlocks(page, "sh", "bash", "console").flatMap((code) =>
    [...code.matchAll(CALL)].map(([, call = ""]) => ({ page, call: call.replaceAll(/[$`]/g, "") })),
  ),
);

const refusal = (call: string): string | undefined => {
  const words = execFileSync("/bin/sh", ["-fc", `printf '%s\\0' ${call}`], { encoding: "utf8", env: {} });
  const parsed = parse(words.split("\0").slice(0, -1));
  return Result.isFailure(parsed) ? parsed.failure.message : undefined;
};

it("the command line accepts every call that the manual shows", () => {
  expect(calls.length).toBeGreaterThan(20);
  expect(calls.flatMap(({ page, call }) => (refusal(call) ? [`${page}: ${call}: ${refusal(call)}`] : []))).toEqual([]);
  expect(refusal('run codex --no-such-flag "A task"')).toContain("--no-such-flag");
});
