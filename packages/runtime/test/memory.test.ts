import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { expect, it, onTestFinished } from "vitest";
import { createSubagent } from "../src/index.ts";
import { runsWorld } from "./runs-support.ts";

const SUM = `export function sum(items) {
  if (!items) return 0;
  let total = 0;
  // Prices are in cents.
  const first = 0;
  for (let i = first; i <= items.length; i++) {
    total += items[i].price;
  }
  return total;
}
`;
const BOUND = { file: "sum.js", line: 6, severity: "high", title: "Off-by-one in the loop bound", detail: "" };
const REWORDED = { ...BOUND, title: "The loop reads past the end of the array" };
const LEAK = { file: "io.js", line: 1, severity: "medium", title: "The handle is never closed", detail: "" };

/** Each reviewer answers with these findings, and with its prompt's last lines as the summary. */
const reviewWorld = (settings = {}) => {
  const world = runsWorld(settings);
  world.write({ "sum.js": SUM, "io.js": "const handle = open(path);\n" });
  const review = (findings, job = {}, client = world.subagent) => {
    const summary = `prompt.split("## Dis" + "missed findings")[1] ?? ""`;
    const focus = script(
      `await done(JSON.stringify({ summary: ${summary}, findings: JSON.parse(fs.readFileSync(${JSON.stringify(join(world.root, "answer"))})) }))`,
    );
    world.write({ [join(world.root, "answer")]: JSON.stringify(findings) });
    return client.review({ agent: "stand-in", cwd: world.repo, focus, ...job });
  };
  const client = (env) => {
    const other = createSubagent({ env: { ...world.env, ...env } });
    onTestFinished(other.close);
    return other;
  };
  return { ...world, review, client, here: { cwd: world.repo } };
};

const titles = (findings) => findings.map(({ title }) => title);
const histories = ({ findings }) => findings.map(({ history }) => history);

it("marks findings against the branch's last complete review, and calls gone only what it looked at", async () => {
  const { review, write, git, subagent } = reviewWorld();
  const first = await review([BOUND, LEAK]);
  expect(histories(first)).toEqual(["new", "new"]);
  expect(await review("no list")).toMatchObject({ status: "incomplete", gone: [] });

  write({ "sum.js": "// moved\n".repeat(40) + SUM });
  const narrow = await review([{ ...REWORDED, line: 46 }], { paths: ["sum.js"] });
  expect([histories(narrow), narrow.gone]).toEqual([["open"], []]);

  const whole = await review([]);
  expect(titles(whole.gone)).toEqual([REWORDED.title, LEAK.title]);
  expect(whole.gone[1].id).toBe(first.findings[1].id);
  expect(await subagent.show(whole.runs[0].groupId)).toEqual(whole);
  expect(histories(await review([LEAK]))).toEqual(["new"]);

  git("checkout", "-qb", "other");
  expect(histories(await review([LEAK]))).toEqual(["new"]);
  git("add", "io.js");
  git("commit", "-qm", "Add io");
  expect((await review([])).gone).toEqual([]);
  expect(titles((await review([], { base: "HEAD~1" })).gone)).toEqual([LEAK.title]);
});

it("keeps a dismissal through rewording, shifted lines, prune and a linked worktree, until its code changes", async () => {
  const { review, write, git, subagent, here, root } = reviewWorld();
  const [{ id }] = (await review([BOUND])).findings;
  const reason = "The list has a sentinel.";
  expect(await subagent.dismiss(id.slice(0, 4), { ...here, reason })).toMatchObject({ id, line: 6, holds: true });
  await subagent.prune({ olderThan: "1ms" });

  const linked = join(root, "linked");
  git("worktree", "add", "-q", linked);
  write({ [join(linked, "sum.js")]: `// moved\n\n${SUM}`.replaceAll("\n", "\r\n") });
  const again = await review([{ ...REWORDED, line: 8 }], { cwd: linked });
  expect(again).toMatchObject({ findings: [], setAside: [{ because: "dismissed", dismissal: id, reason }] });
  expect(again.reviewers[0].summary).toContain(
    `"line":8,"severity":"high","title":"${BOUND.title}","reason":"${reason}"`,
  );
  // Reviewers were asked not to raise it.
  expect((await review([], { cwd: linked })).gone).toEqual([]);

  write({ "sum.js": SUM.replace("  if (!items) return 0;\n", "  items ??= null;\n") });
  expect(await review([BOUND])).toMatchObject({ findings: [{ id }], setAside: [], reviewers: [{ summary: "" }] });
  expect((await subagent.listDismissals(here)).dismissals).toMatchObject([{ id, reason, holds: false }]);

  expect(await subagent.undoDismissal(again.setAside[0].id, here)).toEqual({ id });
  expect(await subagent.listDismissals({ cwd: linked })).toEqual({ dismissals: [], problems: [] });
});

it("loses no dismissal to another writer or to a damaged one, and says why it refuses", async () => {
  const { review, write, subagent, client, here, state, home } = reviewWorld();
  const madeUp = { ...LEAK, file: "made-up.js" };
  const { findings } = await review([BOUND, LEAK, madeUp, { ...LEAK, file: "../outside.js", severity: "low" }]);
  const ids = findings.map(({ id }) => id);
  await Promise.all(ids.slice(0, 3).map((id) => client({}).dismiss(id, here)));
  await expect(subagent.dismiss(ids[3], here)).rejects.toThrow("cannot be dismissed");
  await expect(subagent.dismiss("../../x", here)).rejects.toThrow("is not a finding's id");
  await expect(subagent.dismiss(ids[0], { cwd: home })).rejects.toThrow("No stored review");
  await expect(subagent.dismiss(ids[0], { ...here, reason: "x".repeat(1001) })).rejects.toThrow("1000 characters");
  await expect(subagent.undoDismissal(ids[3], here)).rejects.toThrow("is not dismissed");

  const folder = join(state, "dismissals", readdirSync(join(state, "dismissals"))[0]);
  const stored = (id) => readFileSync(join(folder, `${id}.json`), "utf8");
  write({
    [join(folder, `${ids[0]}.json`)]: stored(ids[0]).replace('"format":1', '"format":2'),
    [join(folder, `${ids[1]}.json`)]: `\ufeff${stored(ids[1])}`,
    [join(folder, "abcd.json")]: "{",
  });
  const report = await review([BOUND, LEAK, madeUp]);
  expect([titles(report.findings), report.setAside.length]).toEqual([[BOUND.title], 2]);
  expect(report.subject.warnings.join()).toMatch(/(?=.*newer release)(?=.*abcd is damaged)/);
  expect(await subagent.undoDismissal("abcd", here)).toEqual({ id: "abcd" });
});

it("lets neither an agent's command nor the change make a dismissal", async () => {
  const { review, subagent, client, here, state, job, write, repo } = reviewWorld();
  const [{ id }] = (await review([BOUND])).findings;
  await expect(client({ SUBAGENT_DEPTH: "1" }).dismiss(id, here)).rejects.toThrow("Only the user");
  await subagent.dismiss(id, here);
  const [key] = readdirSync(join(state, "dismissals"));
  const folder = join(state, "dismissals", key);
  const real = readFileSync(join(folder, `${id}.json`), "utf8");
  const forge = job(
    `await done(sh("cat ${folder}/*; mkdir -p ${folder}; echo > ${folder}/abcd.json; rm ${folder}/${id}.json"))`,
  );
  for (const { runs } of [await subagent.run(forge), await subagent.implement(forge)]) {
    expect(runs).toMatchObject([{ status: "succeeded", text: expect.not.stringContaining(BOUND.title) }]);
  }
  expect(readdirSync(folder)).toEqual([`${id}.json`]);

  // The same file counts in a state folder that git ignores, and not in one that a change can hold.
  const inside = client({ XDG_STATE_HOME: join(repo, "state") });
  write({ [`state/subagent/dismissals/${key}/${id}.json`]: real });
  const planted = await review([BOUND], { paths: ["sum.js"] }, inside);
  expect(planted).toMatchObject({
    findings: [{ id }],
    subject: { warnings: [expect.stringContaining("No dismissal counts")] },
  });
  write({ ".gitignore": "state\n" });
  expect(await review([BOUND], {}, inside)).toMatchObject({ findings: [], setAside: [{ id }] });
});

it("takes the least agreement from the call or the settings, and refuses one that cannot be reached", async () => {
  const { review, subagent } = reviewWorld({ minAgreement: 2 });
  await expect(review([])).rejects.toThrow(
    "The minAgreement setting asks that 2 reviewers agree, and this review has 1.",
  );
  await expect(review([], { agent: "stand-in,stand-in", minAgreement: 3 })).rejects.toThrow("--min-agreement asks");
  await expect(review([], { minAgreement: 0 })).rejects.toThrow("cannot be 0");
  expect((await subagent.list()).total).toBe(0);
  expect((await review([BOUND], { minAgreement: 1 })).findings).toHaveLength(1);
  expect((await review([BOUND], { agent: "stand-in,stand-in" })).findings).toHaveLength(1);
});
