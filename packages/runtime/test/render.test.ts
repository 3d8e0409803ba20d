import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { expect, it } from "vitest";
import { InvalidRequest, renderReport } from "../src/index.ts";
import { runsWorld } from "./runs-support.ts";

const FINDING = { severity: "high", file: "sum.js", line: 1, title: "It subtracts", detail: "It should add." };

it("renders a review's report in each format, fresh or stored, and names a wrong argument", async () => {
  const { subagent, repo, write, git, job } = runsWorld({}, { "sum.js": "a + b\n" });
  write({ "sum.js": "a - b\n" });
  git("commit", "-qam", "Subtract");
  const focus = script(`await done(${JSON.stringify(JSON.stringify({ summary: "One.", findings: [FINDING] }))})`);
  const report = await subagent.review({ agent: "stand-in", cwd: repo, commit: "HEAD", focus });

  expect(await renderReport(report, { format: "text" })).toMatch(/It subtracts.*sum\.js:1|sum\.js:1.*It subtracts/s);
  expect(await renderReport(report, { format: "text", color: true })).toContain("\u001b[");
  const markdown = await renderReport(report, { format: "markdown" });
  expect(markdown).toMatch(/^#+ .*It subtracts/m);
  expect(JSON.parse(await renderReport(report, { format: "sarif" })).runs[0].results).toMatchObject([
    { level: "error", locations: [{ physicalLocation: { artifactLocation: { uri: "sum.js" } } }] },
  ]);
  expect(JSON.parse(await renderReport(report, { format: "github" })).comments).toMatchObject([
    { path: "sum.js", line: 1 },
  ]);
  expect(await renderReport(await subagent.show(report.runs[0].groupId), { format: "markdown" })).toBe(markdown);

  for (const options of [{ format: "html" }, undefined]) {
    await expect(renderReport(report, options)).rejects.toMatchObject({ hint: expect.stringContaining("sarif") });
  }
  for (const other of [await subagent.run(job()), { stop: "clean", findings: [], runs: [] }, undefined]) {
    await expect(renderReport(other, { format: "text" })).rejects.toBeInstanceOf(InvalidRequest);
  }
});
