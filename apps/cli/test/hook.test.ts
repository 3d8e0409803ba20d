import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";
import { hookIn, parse } from "../src/parse.ts";

it.each([
  ["hook --agnet codex stop", "stop"],
  ["hook --timeout stop", "stop"],
  ["hok stop --host claude", "stop"],
  ["hook stpo --host claude", "unknown"],
  ["hook --focus stop pre-push stop url --oops", "pre-push"],
  ["stop 4f2a", undefined],
  ["run codex hook stop", undefined],
])("takes `%s` for a wrong call of the hook %s", (line, name) => {
  expect([parse(line.split(" "))._tag, hookIn(line.split(" "))]).toEqual(["Failure", name]);
});

it("never answers a host with exit code 2, which would block it", async () => {
  const world = testWorld();
  const wrongFlag = await cli(world, ["hook", "stop", "--host", "claude", "--fail-on", "hihg"]);
  expect([wrongFlag.code, wrongFlag.lines()]).toEqual([0, [{ systemMessage: expect.stringContaining('"high"') }]]);
  expect(await cli(world, ["hook", "stpo"])).toMatchObject({ code: 1, stderr: expect.stringContaining('"stop"') });
});

it.each([
  ["pre-commit --base main", "", /takes no --base.*git commit --no-verify/s],
  ["pre-push --attach -", "", /cannot attach standard input/],
  ["pre-push origin url", "main\n", /not a line of git's list.*git push --no-verify/s],
  ["pre-push", `a ${"1".repeat(40)} refs/heads/a ${"0".repeat(40)}\r\n`, /has no object 1111/],
])("refuses `hook %s` with the cause", async (line, input, message) => {
  expect(await cli(testWorld(), ["hook", ...line.split(" ")], { input })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});
