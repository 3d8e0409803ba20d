import { spawnSync } from "node:child_process";
import type { Policy, RunHost } from "@pi-cli-subagent/core";
import { imitateMacOSEnvironments } from "@pi-cli-subagent/test-fixtures/macos";
import { PAPER_POLICY } from "@pi-cli-subagent/test-fixtures/replay";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { planning } from "./support.ts";

const plan = (host: Partial<RunHost>) => Effect.runSync(planning({ platform: "darwin", ...host }));

const deniedUnder = (policy: Policy, platform: NodeJS.Platform = "darwin") => {
  const { permissions } = parse(plan({ policy, platform }).args.find((arg) => arg.startsWith("permissions=")) ?? "");
  const [{ filesystem }] = Object.values(permissions ?? {});
  return Object.keys(filesystem).filter((path) => filesystem[path] === "deny" || filesystem[path]["."] === "deny");
};

const POLICY: Policy = {
  ...PAPER_POLICY,
  hidden: [{ path: "/example/repo/.env", kind: "file" }],
  hiddenGlobs: ["**/.env"],
};

test("write mode on macOS denies literal paths alone, since a glob would stop every rename of a folder", () => {
  const writing: Policy = { ...POLICY, mode: "write", writable: [POLICY.root] };
  expect(deniedUnder(writing)).toEqual(["/example/repo/.env"]);
  expect(deniedUnder(writing, "linux")).toContain("/example/repo/**/.env");
  expect(deniedUnder(POLICY)).toContain("/example/repo/**/.env");
});

test("a glob has no class that Codex's translation for macOS would misread", () => {
  expect(deniedUnder({ ...POLICY, root: "/example/a[1]\\b" })).toContain("/example/a[[]1]?b/**/.env");
});

test.each([
  ["open", [{ kind: "environment-visible", message: expect.stringContaining("commands can read") }]],
  ["broken", [{ kind: "environment-visible", message: expect.stringContaining("may be able to") }]],
  ["closed", []],
] as const)(
  "on macOS, where the call for another process's variables is %s, the warnings are %j",
  (state, warnings) => {
    const world = testWorld();
    imitateMacOSEnvironments(world, state);
    // A shell stands for Codex, as the parent of the sandboxed command.
    const exec: RunHost["exec"] = (args) => {
      const command = ["-c", '"$@"; exit', "codex", ...args.slice(args.indexOf("--") + 1)];
      const { status: code, stdout, stderr } = spawnSync("sh", command, { env: world.env, encoding: "utf8" });
      return Effect.succeed({ code, signal: null, stdout, stderr });
    };
    expect(plan({ exec }).warnings).toEqual(warnings);
  },
);
