import { join } from "node:path";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import { snapshot } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { withClones, withSandboxRuntime } from "@pi-cli-subagent/test-fixtures/sandbox-runtime";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { createWorktree } from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import { expect, it } from "vitest";
import { runScript } from "../src/kinds/run-script.ts";

it("a reproduction runs on a real copy of a worktree under the fence for macOS, with a patch and cloned dependencies", async () => {
  const world = withClones(withSandboxRuntime(testWorld({ "a.txt": "one\n", ".gitignore": "deps\n" })));
  world.write({ "deps/b.txt": "installed\n" });
  const patch = "--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-fixed\n+patched\n";
  await Effect.gen(function* () {
    const worktree = yield* createWorktree({ cwd: world.repo, folder: join(world.root, "worktree") });
    const { path } = worktree;
    world.write({ [join(path, "a.txt")]: "fixed\n" });
    const before = [snapshot(world.repo), snapshot(path)];
    const script = `cat a.txt deps/b.txt; git show HEAD:a.txt; rm -r deps; cat ${world.repo}/a.txt ${path}/a.txt 2>&-`;
    const result = yield* runScript({ cwd: path, worktree }, script, { patch, secrets: [], stop: Effect.never });
    expect(result).toEqual({ exitCode: 1, output: "patched\ninstalled\none" });
    expect([snapshot(world.repo), snapshot(path)]).toEqual(before);
  }).pipe(Effect.provide(sandboxLayer({ env: world.env })), Effect.runPromise);
});
