import { expect, it } from "vitest";
import { createSubagent } from "../src/index.ts";
import { runsWorld } from "./runs-support.ts";

/** The stand-in runs this JavaScript as a command, and reports it as a real agent would. */
const running = (code: string): string => `
  const output = sh(process.execPath + " -e '" + ${JSON.stringify(code)} + "' && echo passed");
  const status = output.endsWith("passed\\n") ? "succeeded" : "failed";
  await emit({ type: "tool", id: "1", name: "shell", kind: "command", status, input: "npm test", output });
  await done(status)`;
const hintsOf = ({ runs: [run] }) => run.warnings.filter(({ kind }) => kind.startsWith("needs-"));

it("names --scratch when a tool cannot write the tree, and with it the tool works", async () => {
  const { subagent, job } = runsWorld();
  const writing = job(running('fs.writeFileSync("report.xml", "")'));
  expect(hintsOf(await subagent.run(writing))).toEqual([
    { kind: "needs-scratch", message: expect.stringMatching(/EROFS.*report.xml.*--scratch/) },
  ]);
  const helped = await subagent.run({ ...writing, scratch: true });
  expect([helped.runs[0]?.text, hintsOf(helped)]).toEqual(["succeeded", []]);
});

it.each([
  ["npm test 2>&1 | tail -8", ["needs-scratch"]],
  ["npm test", []],
  ["grep -rh EROFS src | head", []],
])("reads the output of `%s`, which exits 0, only if that may hide a failure", async (input, kinds) => {
  const { subagent, job } = runsWorld();
  const event = { type: "tool", id: "1", name: "shell", kind: "command", status: "succeeded", input, output: "EROFS" };
  const result = await subagent.run(job(`await emit(${JSON.stringify(event)}); await done("Done.")`));
  expect(hintsOf(result).map(({ kind }) => kind)).toEqual(kinds);
});

it("names --pass-env when the check lacks a variable that the user has, but never the login", async () => {
  const world = runsWorld();
  const subagent = createSubagent({ env: { ...world.env, SHOP_URL: "sentinel-url", STAND_IN_KEY: "sentinel-key" } });
  const call = { ...world.job(), check: "echo STAND_IN_KEY is not set; set -u; : $SHOP_URL" };
  const failed = await subagent.implement(call);
  expect(hintsOf(failed)).toEqual([{ kind: "needs-variable", message: expect.stringMatching(/--pass-env SHOP_URL/) }]);
  expect(JSON.stringify(failed)).not.toContain("sentinel");
  const helped = await subagent.implement({ ...call, passEnv: ["SHOP_URL"] });
  expect([helped.runs[0]?.workspace?.check?.exitCode, hintsOf(helped)]).toEqual([0, []]);
  await subagent.close();
});
