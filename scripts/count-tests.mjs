// Sums Vitest's JSON reports into one line. A skipped test, a file that did not load and a missing report all fail.
import { existsSync, readFileSync } from "node:fs";

const resultsOf = (report) => {
  if (!existsSync(report)) return [{ status: "missing", name: report }];
  const results = JSON.parse(readFileSync(report, "utf8")).testResults.flatMap((file) => {
    const tests = file.assertionResults.map(({ status, fullName }) => ({ status, name: `${file.name}: ${fullName}` }));
    const failedAlone = file.status === "failed" && !tests.some(({ status }) => status === "failed");
    return failedAlone ? [...tests, { status: "failed", name: file.name }] : tests;
  });
  return results.length > 0 ? results : [{ status: "empty", name: report }];
};

const results = process.argv.slice(2).flatMap(resultsOf);
const failed = results.filter(({ status }) => status !== "passed");
for (const { status, name } of failed) console.log(`${status}: ${name}`);
console.log(`${results.length - failed.length} passed, ${failed.length} failed`);
process.exitCode = failed.length === 0 ? 0 : 1;
