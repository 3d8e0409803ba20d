import { existsSync } from "node:fs";
import { join } from "node:path";
import { gemini } from "@pi-cli-subagent/adapter-gemini";
import { toAdapter } from "@pi-cli-subagent/plugin-host";
import { snapshot } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { withClones, withSandboxRuntime } from "@pi-cli-subagent/test-fixtures/sandbox-runtime";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import type { Step } from "@pi-cli-subagent/verify";
import { expect, test } from "vitest";
import { implement } from "../src/index.ts";
import { bench } from "./bench.ts";

test("Gemini, with a scripted model, writes only its worktree under sandbox-runtime, and its change is checked", async () => {
  const adapter = toAdapter(gemini);
  const committed = { ".gitignore": "deps\n", answer: "42\n", ".gemini/.env": "PLANTED=sentinel\n" };
  const b = withClones(withSandboxRuntime(bench(committed, adapter)));
  b.write({ "deps/test": "grep 43 answer\n", "~/.ssh/id": "sentinel" });
  const steps: Step[] = [{ shell: `echo 43 >answer; sh deps/test; env; cat ~/.ssh/id .gemini/.env; touch ~/escaped` }];
  const model = await scriptAgent(b, adapter, () => steps.shift() ?? "Done.");
  const before = snapshot(b.repo);
  const request = { agent: adapter.name, task: "Make the change.", cwd: b.repo, model: model.model };
  const outcome = await b.get(implement(request, await b.create(), { check: "sh deps/test" }));

  expect(outcome).toMatchObject({
    status: "succeeded",
    guards: { writes: ["fence"], secretFiles: ["fence"], network: [] },
    workspace: { files: [{ path: "answer" }], check: { exitCode: 0 } },
  });
  expect(outcome.warnings.map(({ message }) => message).join()).toContain("can reach the network");
  const heard = model.requests.at(-1)?.toolResults.join("\n");
  expect(heard).toContain("TMPDIR=");
  expect(heard).not.toContain("sentinel");
  expect([snapshot(b.repo), existsSync(join(b.home, "escaped"))]).toEqual([before, false]);
});
