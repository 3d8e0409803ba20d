import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Pi, scriptPi, startPi, textOf, until } from "@pi-cli-subagent/test-fixtures/pi";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { describe, expect, it } from "vitest";
import { ANSWERS, dispatch, has, notices, piWith, runsOf, SPEND, spent, standInWorld, WRITES } from "./support.ts";

describe("/subagent", () => {
  it("dispatches and resumes by hand, and the model reads the answer with the next prompt", async () => {
    const { model, pi } = await piWith(["Hello."]);
    await pi.type(`/subagent stand-in ${ANSWERS}`);
    const [first] = runsOf(pi.messages("subagent")[0]);
    await pi.type(`/subagent resume ${first?.id} ${ANSWERS}`);
    expect(runsOf(pi.messages("subagent")[1])).toMatchObject([{ status: "succeeded", resumedFrom: first?.id }]);
    expect(model.requests).toEqual([]);
    await pi.prompt();
    expect(model.requests[0]?.prompt).toContain("The answer is 42");
    expect(await pi.totals()).toMatchObject(spent(2));
  });

  it("answers on standard error in print mode, where Pi shows no messages", async () => {
    const world = standInWorld();
    await scriptPi(world, ["Hello."]);
    const { stderr } = await startPi(world, ["-p", "/subagent list", `/subagent stand-in ${ANSWERS}`]).exited;
    expect(stderr).toMatch(/No runs yet.*The answer is 42/s);
  });

  it("dismisses a finding by hand, and tells the model", async () => {
    const { world, model, pi } = await piWith(["Hello."]);
    world.write({ "a.js": "a - b\n" });
    const findings = [{ file: "a.js", line: 1, severity: "high", title: "Subtracts", detail: "" }];
    world.write({ answer: JSON.stringify({ summary: "", findings }) });
    const review = `/subagent review stand-in --focus '${script('await done(fs.readFileSync("answer", "utf8"))')}'`;
    await pi.type(review);
    const [{ id }] = pi.messages("subagent")[0].details.findings;
    for (const line of [`${id} It is meant, really`, "--list", ""]) await pi.type(`/subagent dismiss ${line}`);
    await pi.type(review);
    expect(pi.messages("subagent")[1].details).toMatchObject({
      findings: [],
      setAside: [{ reason: "It is meant, really" }],
    });
    await pi.type(`/subagent dismiss --undo ${id}`);
    expect(notices(pi)).toMatch(/Dismissed \w+ at a.js:1.*HIGH Subtracts.*Give one of.*no longer dismissed/s);
    await pi.prompt();
    expect(model.requests[0]?.prompt).toContain(`Dismissed ${id}`);
  });

  it("fixes the findings just shown, and counts every run", async () => {
    const { world, pi } = await piWith(["Hello."], { allowWrite: true });
    const findings = [{ file: "a.js", line: 1, severity: "high", title: "Subtracts", detail: "" }];
    world.write({ "a.js": "a - b\n", answer: JSON.stringify({ summary: "", findings }) });
    await pi.type(`/subagent review stand-in --focus '${script('await done(fs.readFileSync("answer", "utf8"))')}'`);
    const mend = `${SPEND} sh("echo a + b > a.js"); await done(JSON.stringify({ summary: "", findings: [] }))`;
    await pi.type(`/subagent fix stand-in --reviewers stand-in --rounds 1 --focus '${script(mend)}'`);
    const { details, content } = pi.messages("subagent")[1];
    expect(details).toMatchObject({ stop: "clean", start: { findings }, runs: [{ mode: "write" }, {}] });
    expect(content).toContain(`/subagent apply ${details.groupId}`);
    expect(await pi.totals()).toMatchObject(spent(2));
  });

  it("shows doctor and mistakes to the user, and not to the model", async () => {
    const { model, pi } = await piWith(["Hello."]);
    for (const line of ["doctor codex", "list", "usage --since 7d", "codx Why?", "show abcd"])
      await pi.type(`/subagent ${line}`);
    expect(notices(pi)).toMatch(
      /codex \d+\.\d+.*containment.*No runs yet.*no runs in the last 7d.*Did you mean "codex".*abcd/s,
    );
    await pi.prompt("Hello?");
    expect(model.requests[0]?.prompt).not.toMatch(/codx|containment/);
  });
});

describe("a change", () => {
  const IMPLEMENT = { ...dispatch(WRITES), tool: "dispatch_implement" };
  const implemented = async () => {
    const made = await piWith([IMPLEMENT, "Done."], { allowWrite: true });
    await made.pi.prompt();
    const [run] = runsOf(made.pi.messages("toolResult")[0]);
    return { ...made, id: run?.id, worktree: run?.workspace?.path ?? "" };
  };
  const answering = async (pi: Pi, line: string, confirmed: boolean, meanwhile = () => {}): Promise<void> => {
    const asked = pi.requests("confirm").length;
    const command = pi.type(line);
    const { id } = await until(() => pi.requests("confirm")[asked]);
    meanwhile();
    pi.send({ type: "extension_ui_response", id, confirmed });
    await command;
  };

  it("cannot be made without allowWrite, by the model or by hand", async () => {
    const { world, pi } = await piWith([IMPLEMENT, "Done."]);
    await pi.prompt();
    await pi.type(`/subagent implement stand-in ${WRITES}`);
    expect(pi.messages("toolResult")).toMatchObject([{ isError: true }]);
    expect(notices(pi)).toContain('"allowWrite": true');
    expect(existsSync(join(world.home, ".local/state/subagent/runs"))).toBe(false);
  });

  it("reaches the tree only after the user has seen the diff and agreed", async () => {
    const { world, model, pi, id } = await implemented();
    expect(textOf(pi.messages("toolResult")[0])).toMatch(/Wrote it.*added "new.txt".*`\/subagent apply \w+`/s);
    await answering(pi, `/subagent apply ${id}`, false, () => expect(notices(pi)).toContain("+hello"));
    expect(has(world, "new.txt")).toBe(false);
    await answering(pi, `/subagent apply ${id} --branch try`, true);
    expect([has(world, "new.txt"), world.git("show", "try:new.txt")]).toEqual([
      false,
      expect.stringContaining("hello"),
    ]);
    for (const line of [`diff ${id} --stat`, "list"]) await pi.type(`/subagent ${line}`);
    expect(notices(pi)).toMatch(/added {2}\+1 -0 {2}new.txt.*applied · /s);
    await answering(pi, `/subagent apply ${id}`, true);
    expect(readFileSync(join(world.repo, "new.txt"), "utf8")).toBe("hello\n");
    await pi.prompt();
    expect(model.requests.at(-1)?.prompt).toContain(`Applied run ${id}: new.txt`);
  });

  it("is not applied if it changed while the user read, conflicts, or nobody can be asked", async () => {
    const { world, pi, id, worktree } = await implemented();
    await answering(pi, `/subagent apply ${id}`, true, () => writeFileSync(join(worktree, "unseen.txt"), "x"));
    expect(notices(pi)).toContain("changed while you were reading");
    const { stdout, stderr } = await startPi(world, ["-p", `/subagent apply ${id}`]).exited;
    expect(stdout + stderr).toContain("needs a confirmation");
    expect(world.git("status", "--porcelain")).toBe("");

    world.write({ "new.txt": "mine\n" });
    await answering(pi, `/subagent apply ${id}`, true);
    expect(pi.requests("notify").at(-1)).toMatchObject({
      notifyType: "error",
      message: expect.stringContaining("new.txt"),
    });
    expect([has(world, "unseen.txt"), readFileSync(join(world.repo, "new.txt"), "utf8")]).toEqual([false, "mine\n"]);
  });

  it("names an ignored file that the agent wrote, and applies it when asked", async () => {
    const { world, pi, id, worktree } = await implemented();
    writeFileSync(join(worktree, ".gitignore"), "*.log\n");
    writeFileSync(join(worktree, "notes.log"), "noted\n");
    await answering(pi, `/subagent apply ${id}`, true);
    expect([has(world, "notes.log"), notices(pi)]).toEqual([
      false,
      expect.stringContaining(`/subagent apply ${id} --include-ignored .`),
    ]);
    await answering(pi, `/subagent apply ${id} --include-ignored .`, true, () =>
      expect(notices(pi)).toContain("+noted"),
    );
    expect(has(world, "notes.log")).toBe(true);
  });

  it("is continued in its worktree, and discarded only after asking", async () => {
    const { pi, id, worktree } = await implemented();
    await pi.type(`/subagent resume ${id} ${script(`fs.writeFileSync("more.txt", "x"); await done("More.")`)}`);
    expect(runsOf(pi.messages("subagent")[0])[0]?.workspace?.files).toHaveLength(2);
    await answering(pi, `/subagent discard ${id}`, false);
    expect(existsSync(worktree)).toBe(true);
    await answering(pi, `/subagent discard ${id}`, true);
    expect(existsSync(worktree)).toBe(false);
  });
});
