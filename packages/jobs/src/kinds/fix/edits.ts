import type { Workspace } from "@pi-cli-subagent/core";
import type { FixRound } from "@pi-cli-subagent/review";

/** By the usual names of tests, their data and their runners' settings. A test inside a source file is not found. */
const TESTS = [
  /(^|\/)(tests?|specs?|e2e|testdata|fixtures|__(tests|snapshots|mocks)__|[^/]+[._-]tests?)\//i,
  /(^|[/._-])(tests?|specs?)([._-][^/]*)?$|\.(snap|bats|feature|t)$/i,
  /(Tests?|Spec|[a-z\d]IT)\.\w+$/,
  /(^|\/)(conftest\.py|pytest\.ini|tox\.ini|phpunit\.xml|\.mocharc[^/]*|(jest|vitest|playwright)\.config\.\w+)$/,
];
const RULES = /(^|\/)((REVIEW|AGENTS|CLAUDE|GEMINI)(\.\w+)?\.md|\.gitattributes|\.gitignore)$/i;

/** The edits that could make a check or a review pass without a fix. */
export const notableEdits = ({ files }: Pick<Workspace, "files">): Pick<FixRound, "tests" | "rules"> => ({
  tests: files.filter(({ change, path, from = path }) => change !== "added" && TESTS.some((test) => test.test(from))),
  rules: files.filter(({ path, from = path }) => RULES.test(path) || RULES.test(from)),
});

/** A stray ignored file is harmless, since nothing sees or applies it. One that the fixer itself ignored may be code. */
export const hiddenByIgnoring = ({ files, leftOut = [] }: Pick<Workspace, "files" | "leftOut">): string[] =>
  files.some(({ path }) => /(^|\/)\.gitignore$/.test(path))
    ? leftOut.flatMap(({ path, reason }) => (reason === "ignored" ? [path] : []))
    : [];
