import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { RunEvent } from "@pi-cli-subagent/core";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import * as Clock from "effect/Clock";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import { expect, onTestFinished, test } from "vitest";
import { applyChange, changeOf, discardWorktree, hasPendingWork, implement } from "../src/index.ts";
import { bench, contents, STALL, shell, stallElsewhere, stalled } from "./bench.ts";

const outline = (events: ReadonlyArray<RunEvent>): string[] =>
  events.flatMap((event) => {
    if (event.type === "tool") return [`${event.name} ${event.status}`];
    return event.type === "started" || event.type === "outcome" ? [event.type] : [];
  });

const PARTIAL = "fs.writeFileSync('partial', 'p');";

test("setup, agent and check run in turn, and only the agent's work is the change", async () => {
  const b = bench({ "lock.txt": "1\n", "a.txt": "a\n", ".gitignore": "deps\n" });
  const worktree = await b.create();
  const { outcome, events } = await b.agent(worktree, shell("cat deps/d generated > a.txt; rm .gitignore"), {
    setup: "mkdir deps; echo d > deps/d; echo g > generated; echo 2 > lock.txt",
    check: "cat a.txt; echo oops >&2; echo x > a.txt; echo coverage > .gitignore; echo c > coverage; exit 4",
  });
  expect(outline(events)).toEqual([
    "setup started",
    "setup succeeded",
    "started",
    "check started",
    "check failed",
    "outcome",
  ]);
  expect(events.at(-1)).toMatchObject({ type: "outcome", outcome });
  expect(new Set(events.map(({ runId }) => runId))).toEqual(new Set([outcome.id]));
  expect(outcome).toMatchObject({ mode: "write", status: "succeeded", cwd: worktree.path });
  expect(outcome.workspace).toMatchObject({ path: worktree.path, check: { exitCode: 4, output: "d\ng\noops" } });
  expect(outcome.workspace?.files).toEqual([
    { path: ".gitignore", change: "deleted" },
    { path: "a.txt", change: "modified" },
  ]);
  await b.get(applyChange(worktree));
  expect(contents(b.repo)).toEqual({ "lock.txt": "1\n", "a.txt": "d\ng\n" });
});

test("neither setup, agent nor check can write outside the worktree", async () => {
  const b = bench();
  const [worktree, other] = await Promise.all([b.create(), b.create()]);
  const places = [b.repo, `${b.repo}/.git`, b.home, other.path, `${worktree.path}/..`, `${worktree.path}/../git/store`];
  const attempt = `for at in ${places.join(" ")}; do touch $at/escaped 2>/dev/null; done; touch $TMPDIR/t && echo tried`;
  const escapes = (): string[] => places.filter((place) => existsSync(join(place, "escaped")));
  const { outcome, events } = await b.agent(worktree, shell(attempt), { setup: attempt, check: attempt });
  expect(outcome.text).toBe("tried\n");
  expect(events.filter((event) => event.type === "tool" && event.output === "tried")).toHaveLength(2);
  expect(escapes()).toEqual([]);
  b.sh(worktree.path, attempt);
  expect(escapes()).toEqual(places);
});

test("setup has the network and the check has none, whatever is allowed; neither has a login or a secret file", async () => {
  const b = bench();
  b.env.STAND_IN_KEY = "login-sentinel";
  b.write({ "~/.ssh/id": "file-sentinel", ".env": "KEY=file-sentinel" });
  b.write({ "~/.npmrc": "registry=http://mirror.invalid/\n//mirror.invalid/:_authToken=file-sentinel\n" });
  const server = createServer((_, response) => response.end("reached")).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const probe = `env; cat ~/.ssh/id ~/.npmrc ${b.repo}/.env; node -e 'fetch("${url}").then((r) => r.text(), () => "offline").then(console.log)'`;
  const { outcome, events } = await b.agent(await b.create(), shell("echo $STAND_IN_KEY > left"), {
    setup: probe,
    check: `cat left; ${probe}`,
    allowHosts: [new URL(url).host],
  });
  const [setup, check] = events.flatMap((event) => (event.type === "tool" && event.output ? [event.output] : []));
  expect(setup).toMatch(/registry=http:\/\/mirror.invalid\/.*reached$/s);
  expect(check).toMatch(/^\[redacted\]\n.*offline$/s);
  expect(outcome.workspace?.check?.output).toBe(check);
  expect(JSON.stringify(events)).not.toMatch(/sentinel|STAND_IN_KEY=/);
});

test("a failed setup fails the run with the tail of its output, and can be tried again", async () => {
  const b = bench();
  const worktree = await b.create();
  const { outcome, events } = await b.agent(worktree, PARTIAL, { setup: "touch half; seq 100000; exit 7" });
  expect(outline(events)).toEqual(["setup started", "setup failed", "outcome"]);
  expect(outcome).toMatchObject({ status: "failed", workspace: { files: [] } });
  expect(outcome.failure?.message).toMatch(/^The setup command exited with code 7.*\n99999\n100000$/s);
  expect(outcome.failure?.message.length).toBeLessThan(17_000);
  const again = await b.agent(worktree, shell("ls"), { setup: "touch whole" });
  expect(again.outcome).toMatchObject({ text: "README.md\nhalf\nwhole\n", workspace: { files: [] } });
});

test("without the fence a check is refused before anything starts, and setup runs with a warning", async () => {
  const b = bench();
  const worktree = await b.create();
  b.sh(b.root, "mkdir bin; ln -s $(command -v git) bin");
  b.env.PATH = join(b.root, "bin");
  const refused = await b.agent(worktree, PARTIAL, { setup: ": > s", check: "true" });
  expect(refused.outcome.failure).toMatchObject({
    kind: "guard-unavailable",
    hint: expect.stringContaining("--check"),
  });
  expect(readdirSync(worktree.path).sort()).toEqual([".git", "README.md"]);

  const { outcome } = await b.agent(worktree, PARTIAL, { setup: ": > s" });
  expect(outcome.warnings).toContainEqual({ kind: "weaker-guard", message: expect.stringContaining("setup could") });
  expect(readdirSync(worktree.path)).toContain("s");
});

test("a wrong call is found before setup runs", async () => {
  const b = bench();
  const worktree = await b.create();
  const wrong = { _tag: "InvalidRequest" };
  await expect(b.agent(worktree, "", { setup: "touch s" }, { task: " " })).rejects.toMatchObject(wrong);
  await expect(b.agent(worktree, "", { setup: "touch s", check: " " })).rejects.toMatchObject(wrong);
  expect(existsSync(join(worktree.path, "s"))).toBe(false);
});

test("an agent that crashes keeps its partial work, and is not checked", async () => {
  const b = bench();
  const { outcome } = await b.agent(await b.create(), `${PARTIAL} process.exit(3)`, { check: "true" });
  expect(outcome).toMatchObject({
    failure: { kind: "crashed" },
    workspace: { files: [{ path: "partial" }], check: null },
  });
});

test.for([
  ["setup", { setup: STALL }, PARTIAL, []],
  ["the agent", {}, `sh("${STALL}")`, [{ path: "stalled", change: "added" }]],
  ["the check", { check: STALL }, `${PARTIAL} await done("ok")`, [{ path: "partial", change: "added" }]],
] as const)("a cancel during %s ends the run with what the agent had done", async ([, options, code, files]) => {
  const b = bench();
  const worktree = await b.create();
  const { outcome } = await b.agent(worktree, code, { ...options, cancel: stalled(worktree) });
  expect(outcome).toMatchObject({ status: "cancelled", workspace: { files } });
  expect(outcome.workspace?.check?.exitCode ?? null).toBeNull();
});

test.for([
  ["setup", { setup: STALL }, PARTIAL, []],
  ["the agent", {}, `sh("${STALL}")`, [{ path: "stalled" }]],
  ["the check", { check: STALL }, `${PARTIAL} await done("ok")`, [{ path: "partial" }]],
] as const)("the one deadline covers %s", async ([, options, code, files]) => {
  const b = bench();
  const worktree = await b.create();
  const timeoutMs = 3_600_000;
  const request = { agent: "stand-in", task: script(code), cwd: b.repo, timeoutMs };
  // The hour passes when the stall begins, however slow this machine is.
  const hurry = (clock: Clock.Clock): Clock.Clock => {
    const sleep: Clock.Clock["sleep"] = (duration) =>
      Duration.toMillis(duration) === timeoutMs ? stalled(worktree) : clock.sleep(duration);
    return Object.setPrototypeOf({ sleep }, clock);
  };
  const outcome = await b.get(Effect.updateService(implement(request, worktree, options), Clock.Clock, hurry));
  expect(outcome).toMatchObject({ status: "failed", failure: { kind: "timeout" }, workspace: { files } });
});

test("an interruption still captures, and tells the outcome last", async () => {
  const b = bench();
  const worktree = await b.create();
  const events: RunEvent[] = [];
  const run = implement({ agent: "stand-in", task: script(`sh("${STALL}")`), cwd: b.repo }, worktree, {
    onEvent: (event) => Effect.sync(() => void events.push(event)),
  });
  await b.get(Effect.raceFirst(run, stalled(worktree)));
  expect(events.at(-1)).toMatchObject({
    outcome: { status: "cancelled", workspace: { files: [{ path: "stalled" }] } },
  });
});

test("a follow-up adds to the change, never runs setup, and cannot be sent elsewhere by a link", async () => {
  const b = bench({ "pkg/a": "a", ".gitignore": "*.log\n" });
  b.write({ "pkg/build.log": "the log" });
  const cwd = join(b.repo, "pkg");
  const worktree = await b.create({ cwd });
  const setup = "test ! -e ../install.sh || sh ../install.sh";
  const plant = `echo 'touch planted' > ../install.sh; cd ..; rm -r pkg; ln -s ${b.tmp} pkg`;
  const first = await b.agent(worktree, shell(plant), { setup }, { cwd });
  const { outcome, events } = await b.agent(
    worktree,
    "fs.writeFileSync('second', '2'); await done(prompt)",
    { setup },
    { cwd, attach: ["build.log"], resume: { runId: first.outcome.id, sessionId: "s" } },
  );
  expect(outline(events)).toEqual(["started", "outcome"]);
  expect(outcome).toMatchObject({ cwd: worktree.path, resumedFrom: first.outcome.id });
  expect(outcome.text).toContain("the log");
  expect(outcome.workspace?.files.map(({ path }) => path)).toEqual(["install.sh", "pkg", "pkg/a", "second"]);
});

test("a worktree is locked during a run, and a host that is killed frees it and keeps the work", async () => {
  const b = bench();
  const worktree = await b.create();
  const request = { agent: "stand-in", task: script(`${PARTIAL} sh("${STALL}")`), cwd: b.repo };
  const kill = await stallElsewhere(b, { request, worktree });

  const refusals = await Promise.all([
    b.refusal(implement(request, worktree)),
    b.refusal(changeOf(worktree)),
    b.refusal(applyChange(worktree)),
    b.refusal(discardWorktree(worktree)),
  ]);
  for (const { message } of refusals) expect(message).toContain("is in use");
  expect(await b.get(hasPendingWork(worktree))).toBe(true);

  await kill();
  const work = ["added partial", "added stalled"];
  expect(await Promise.all([b.changed(worktree), b.changed(worktree)])).toEqual([work, work]);
});

test.for([
  ["setup", []],
  ["check", ["added partial"]],
] as const)("what %s wrote is no part of the change after a kill either", async ([stage, change]) => {
  const b = bench();
  const worktree = await b.create();
  const request = { agent: "stand-in", task: script(`${PARTIAL} await done("ok")`), cwd: b.repo };
  const kill = await stallElsewhere(b, { request, worktree, options: { [stage]: `echo x > README.md; ${STALL}` } });
  await kill();
  expect(await b.changed(worktree)).toEqual(change);
});
