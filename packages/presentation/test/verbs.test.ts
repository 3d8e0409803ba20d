import { expect, test } from "vitest";
import { FLAGS, toolFlagsOf, VERBS } from "../src/verbs/index.ts";

test("a flag's name means the same on every verb", () => {
  // A verb may word the help in its own way, and a fix makes --fail-on a part of its job.
  const form = (name, flag) => ({ ...flag, help: "", ...(name === "fail-on" && { field: "" }) });
  for (const { flags } of Object.values(VERBS))
    for (const [name, flag] of Object.entries(flags)) expect(form(name, flag), name).toEqual(form(name, FLAGS[name]));
});

test("the tools take only these flags, none of which loosens a guard", () => {
  const names = (tool) => toolFlagsOf(tool).map(([name]) => name);
  const last = ["focus", "cwd", "background"];
  const task = ["model", "effort", "attach", "schema", ...last];
  expect(names("dispatch")).toEqual(task);
  expect(names("dispatch_implement")).toEqual([...task, "check", "retries"]);
  expect(names("dispatch_review")).toEqual(["base", "staged", "head", "commit", "run", "doc", "cross-check", ...last]);
  expect(names("dispatch_fix")).toEqual(["from", "reviewers", "rounds", "base", "cross-check", ...last, "check"]);
  expect(names("dispatch_runs")).toEqual([]);
});
