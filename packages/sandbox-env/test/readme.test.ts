import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";

it("the README's example prints what it says", () => {
  const world = testWorld();
  const cwd = fileURLToPath(new URL("..", import.meta.url));
  const example = /```js\n(.*?)```/s.exec(readFileSync(`${cwd}README.md`, "utf8"))?.[1];
  // Imports resolve from the package, and the example then runs in the throw-away repository.
  const args = ["--input-type=module", "-e", `process.chdir(${JSON.stringify(world.repo)});\n${example}`];
  expect(execFileSync(process.execPath, args, { cwd, env: world.env, encoding: "utf8" }).trim()).toBe(
    "pid-namespace refused",
  );
});
