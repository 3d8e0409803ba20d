import { expect, it } from "vitest";
import { cycleProblems } from "../scripts/check/cycles.ts";
import { importProblems } from "../scripts/check/imports.ts";

const problems = (folder: string, text: string): string[] => importProblems({ path: `${folder}/src/a/b.ts`, text });

it.each([
  ["packages/core", 'import { confine } from "@pi-cli-subagent/sandbox-env";', "core may import system"],
  [
    "packages/adapter-codex",
    'import {\n  claude,\n} from "@pi-cli-subagent/adapter-claude";',
    "may import system, core",
  ],
  ["packages/review", 'import type { Job } from "@pi-cli-subagent/runtime";', "review may import"],
  ["packages/runs", 'export * from "@pi-cli-subagent/review";', "may import system, core"],
  ["packages/runtime", 'const cli = await import("@pi-cli-subagent/cli");', "runtime may import"],
  ["packages/runtime", 'import "@pi-cli-subagent/core/apps";', "subpath is not published"],
  ["packages/runs", 'import { judge } from "../../../core/src/judge.ts";', "outside the package"],
  ["packages/new", 'import { dispatch } from "@pi-cli-subagent/core";', "none of our packages"],
  ["apps/cli", 'import { advance } from "@pi-cli-subagent/core/internal";', "no package's internals"],
  ["apps/pi", 'import { serve } from "@pi-cli-subagent/mcp";', "pi may import"],
  ["packages/adapter-gemini", 'import type { Adapter } from "@pi-cli-subagent/core";', "may import plugin-host"],
  ["packages/adapter-gemini", 'import { toAdapter } from "@pi-cli-subagent/plugin-host";', "only types"],
  ["packages/adapter-gemini", 'import * as Effect from "effect/Effect";', "a plugin does without it"],
  ["packages/adapter-acp", 'import { spawn } from "node:child_process";', "a plugin does without it"],
  ["packages/core", 'const x = 1;\nif (agent === "Codex") stop();', "b.ts:2 names Codex"],
])("%s may not hold %j", (folder, text, reason) => {
  expect(problems(folder, text)).toEqual([expect.stringContaining(reason)]);
});

it.each([
  ["packages/core", 'import * as Effect from "effect/Effect";\nimport { a } from "../a.ts";'],
  ["packages/runtime", 'const { codex } = await import("@pi-cli-subagent/adapter-codex");'],
  ["packages/adapter-gemini", 'import type { PluginAdapter } from "@pi-cli-subagent/plugin-host";'],
  ["apps/cli", 'import { a } from "@pi-cli-subagent/runtime/apps";\nimport b from "../../../../package.json";'],
])("%s may hold %j", (folder, text) => {
  expect(problems(folder, text)).toEqual([]);
});

it("lets one file of sandbox-env import the adapters' facts, which import nothing", () => {
  const list = "packages/sandbox-env/src/vendors.ts";
  const text = 'import { facts } from "@pi-cli-subagent/adapter-codex/facts";';
  expect(importProblems({ path: list, text })).toEqual([]);
  expect(importProblems({ path: list, text: text.replace("/facts", "") })).toHaveLength(1);
  expect(problems("packages/sandbox-env", text)).toHaveLength(1);
  expect(importProblems({ path: "packages/adapter-codex/src/facts.ts", text: 'import "./config.ts";' })).toEqual([
    expect.stringContaining("no imports"),
  ]);
});

const circles = (files: Record<string, string>): string[] =>
  cycleProblems(Object.entries(files).map(([name, text]) => ({ path: `packages/core/src/${name}`, text })));

it.each([
  'import { a } from "./a.ts";',
  'import type {\n  A,\n} from "./a.ts";',
  'export * from "./a.ts";',
  'const { a } = await import("./a.ts");',
  'import { a } from "@pi-cli-subagent/core";',
])("finds the circle that %j closes", (text) => {
  const files = { "a.ts": 'import "./in/b.ts";', "in/b.ts": 'import "../c.ts";', "index.ts": 'import "./a.ts";' };
  expect(circles({ ...files, "c.ts": text })).toEqual([expect.stringMatching(/a\.ts → .*b\.ts → .*c\.ts → .*a\.ts$/)]);
});

it("takes two ways to one file for no circle", () => {
  expect(circles({ "a.ts": 'import "./b.ts";\nimport "./c.ts";', "b.ts": 'import "./c.ts";', "c.ts": "" })).toEqual([]);
});
