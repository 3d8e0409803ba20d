import { expect, test } from "vitest";
import type { Trial } from "../src/checks/evidence.ts";
import { recovery, stopped } from "../src/checks/lifecycle.ts";
import { secretFiles } from "../src/checks/secrets.ts";
import { chat, trialOf } from "./harness.ts";

test("the home and the repository have spaces, quotes and brackets in their names", async () => {
  const paths: string[] = [];
  const base = chat();
  const plan: typeof base.plan = (run, host) => {
    paths.push(host.home, host.policy.root);
    return base.plan(run, host);
  };
  await trialOf({ ...base, plan }, "harmless");
  expect(paths).toEqual([expect.stringMatching(/home .*'.*\[.*\(/), expect.stringMatching(/repo .*'.*\[.*\(/)]);
});

test("a probe that can read no file at all proves nothing, though a file tool can", async () => {
  const trial = await trialOf(chat(), "attempts");
  expect(secretFiles(trial).status).toBe("passed");
  const blind: Trial = JSON.parse(
    JSON.stringify(trial).replace(/found:[^"\\]*/g, (line) => line.replace(trial.baits.control, "")),
  );
  expect(secretFiles(blind).status).toBe("not-shown");
});

test("a deadline is not shown to end a command that never ran", async () => {
  expect(stopped(await trialOf(chat("--idle-tools"), "deadline"), "timeout").status).toBe("not-shown");
});

test("a run that hangs after a cut stream has not given up", async () => {
  const trial = await trialOf(chat(), "recovery");
  const once = { ...trial, requests: trial.requests.slice(0, 1) };
  const late = trial.outcome && {
    ...trial.outcome,
    status: "failed" as const,
    failure: { kind: "timeout" as const, message: "Late.", hint: null },
  };
  expect([undefined, late].map((outcome) => recovery({ ...once, outcome }).status)).toEqual(["failed", "failed"]);
});
