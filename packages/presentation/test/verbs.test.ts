import { expect, test } from "vitest";
import { FLAGS, toolFlagsOf, VERBS } from "../src/verbs/index.ts";

test("a flag's name means the same on every verb", () => {
  for (const { flags } of Object.values(VERBS))
    for (const [name, flag] of Object.entries(flags)) expect(flag, name).toBe(FLAGS[name]);
});

test("the tools take only these flags, none of which loosens a guard", () => {
  const names = (tool) => toolFlagsOf(tool).map(([name]) => name);
  const task = ["model", "effort", "attach", "schema", "focus", "cwd", "background"];
  expect(names("dispatch")).toEqual(task);
  expect(names("dispatch_implement")).toEqual([...task, "check"]);
  expect(names("dispatch_review")).toEqual(["base", "staged", "commit", "focus", "cwd", "background"]);
  expect(names("dispatch_runs")).toEqual([]);
});
