import { createHash } from "node:crypto";
import { reviewErrors } from "@pi-cli-subagent/test-fixtures/github";
import { makeWorld, type World } from "@pi-cli-subagent/test-fixtures/make-world";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import MarkdownIt from "markdown-it";
import { afterAll, describe, expect, it } from "vitest";
import {
  type GithubReview,
  githubFollowUp,
  type ReviewOptions,
  type ReviewReport,
  renderReport,
} from "../src/index.ts";
import { answered, failed, type Given, numbered, plan, report } from "./helpers.ts";

const toGithub = (result: ReviewReport): GithubReview => JSON.parse(renderReport(result, { format: "github" }));
const textsOf = (review: GithubReview | null): string[] =>
  review === null ? [] : [review.body, ...review.comments.map(({ body }) => body)];

const CHANGED = numbered(40).replace("row 20\n", "changed\n");

/** `feature` changes line 20 of `a.js`, so its diff shows lines 17 to 23. */
const withBranch = <W extends World>(world: W): W => {
  world.commit({ "a.js": numbered(40), "old/b é.js": numbered(40).toUpperCase() });
  world.git("checkout", "-qb", "feature");
  world.commit({ "a.js": CHANGED });
  return world;
};

describe("placing comments", () => {
  /** Raises a finding on each of the first 50 lines. Gives `reviewed line>comment's line` for those that get a comment. */
  const placed = async (world: World, options: Partial<ReviewOptions>, file = "a.js"): Promise<string> => {
    const { subject } = await plan(world, options);
    const findings = Array.from({ length: 50 }, (_, at) => ({ file, line: at + 1, title: `At ${at + 1}.` }));
    const review = toGithub(await report(world, subject, [answered("codex", findings)]));
    expect(reviewErrors(world, review)).toEqual([]);
    expect(
      textsOf(review)
        .join()
        .match(/At \d+\./g),
    ).toHaveLength(50);
    return review.comments.map(({ line, body }) => `${/At (\d+)\./.exec(body)?.[1]}>${line}`).join(" ");
  };

  it("comments on the lines of the diff, and follows them through uncommitted work", async () => {
    const world = withBranch(testWorld());
    expect(await placed(world, { base: "main" })).toBe("17>17 18>18 19>19 20>20 21>21 22>22 23>23");
    world.write({ "a.js": `new\nnew\n${CHANGED.replace("row 18\n", "edited\n").replace("row 22\n", "")}` });
    expect(await placed(world, { base: "main" })).toBe("19>17 21>19 22>20 23>21 24>23");
    expect(await placed(world, {})).toBe("");
    expect(await placed(world, { commit: "HEAD" })).toMatch(/^17>17 .* 23>23$/);
    const outside = { body: "x", comments: [{ path: "a.js", line: 24, side: "RIGHT", body: "x" }] };
    expect(reviewErrors(world, outside)).toEqual([expect.stringContaining("must be part of the diff")]);
  });

  it("numbers a trial merge's lines as the pull request's head does, but keeps a head that merged the base", async () => {
    const world = withBranch(testWorld());
    world.git("checkout", "-q", "main");
    world.commit({ "a.js": "on main\n".repeat(10) + numbered(40) });
    world.git("checkout", "-q", "--detach");
    world.git("merge", "-q", "--no-edit", "feature");
    expect(await placed(world, { base: "main" })).toMatch(/^27>17 .* 33>23$/);
    expect(reviewErrors(world, { body: "x", commit_id: world.git("rev-parse", "HEAD").trim() })).toHaveLength(1);
    world.git("checkout", "-q", "feature");
    world.git("merge", "-q", "--no-edit", "main");
    expect(await placed(world, { base: "main" })).toMatch(/^27>27 .* 33>33$/);
  });

  it("sees a rename that the review's paths hide, beside a huge file", async () => {
    const world = withBranch(testWorld());
    world.git("mv", "old", "new");
    world.commit({ "new/b é.js": `${numbered(40).toUpperCase()}end`, "huge.txt": "0123456789\n".repeat(900_000) });
    expect(await placed(world, { base: "main", paths: ["new"] }, "new/b é.js")).toBe("38>38 39>39 40>40 41>41");
  });
});

const world = withBranch(makeWorld());
afterAll(world.dispose);
const { subject } = await plan(world, { base: "main" });
const finding = (...findings: Given[]) => report(world, subject, [answered("codex", findings)]);

/** Every finding is reproduced, with `text` wherever an examiner chooses the words. */
const examined = (result: ReviewReport, text: string): ReviewReport => {
  const trials = [
    { on: "reviewed", exitCode: 1, output: text },
    { on: "patched", exitCode: 0, output: "" },
  ] as const;
  const examination = { agent: "claude", reason: text };
  const added = { verdict: "reproduced", examination, reproduction: { script: text, patch: text, trials } } as const;
  return { ...result, findings: result.findings.map((each) => ({ ...each, ...added })) };
};

describe("the review", () => {
  it("gives ids, verdicts, reproductions and the number set aside", async () => {
    const result = examined(await finding({ line: 20 }, { line: 3, title: "Unused import" }), "node check.js");
    const setAside = result.findings.map((each) => ({ ...each, because: "rejected" as const }));
    const { body, comments } = toGithub({ ...result, setAside });
    expect(body).toMatch(/2 set aside[\s\S]*Rejected by claude/);
    expect(body).toContain(`\`a.js:3\` · \`${result.findings[0]?.id}\` · raised by codex`);
    expect(comments[0]?.body).toContain(`\`${result.findings[1]?.id}\` · raised by codex`);
    expect(comments[0]?.body).toContain("**Reproduced.** claude: node check.js\n\nThe script\n\n```\nnode check.js");
    expect(comments[0]?.body).toContain("On the reviewed version: exit 1\n\n```\nnode check.js\n```");
  });

  it("puts everything in the body for a report that was stored without hunks", async () => {
    const { head: _, hunks: __, ...stored } = subject;
    const review = toGithub({ ...(await finding({ line: 20 })), subject: stored });
    expect(review).toEqual({ event: "COMMENT", body: expect.stringContaining("Off-by-one"), comments: [] });
  });

  it.each([
    ["markup", "<*\n".repeat(9000)],
    ["backticks", "`".repeat(30_000)],
    [
      "text that does not compress",
      createHash("shake256", { outputLength: 30_000 }).digest().toString("utf16le").toWellFormed(),
    ],
  ])("stays within GitHub's limits with long %s, and accounts for every finding", async (_, text) => {
    const many = Array.from({ length: 200 }, (_, at) => ({ line: 20, title: `${at} ${text}`, detail: text }));
    const one = examined(await finding(many[0] ?? {}), text);
    const findings = many.flatMap((words) => one.findings.map((each) => ({ ...each, ...words })));
    const leftOut = many.map(({ title }) => ({ path: title, reason: "hidden" as const }));
    const setAside = findings.map((each) => ({ ...each, because: "rejected" as const }));
    const review = toGithub({
      ...one,
      findings,
      setAside,
      subject: { ...subject, leftOut, warnings: [text, text, text] },
    });
    expect(reviewErrors(world, review)).toEqual([]);
    expect(review.comments).toHaveLength(50);
    expect(review.comments[0]?.body).toContain("characters cut");
    const cut = Number(/no room for the text of (\d+) findings/.exec(review.body)?.[1]);
    expect(cut + (review.body.match(/^### HIGH/gm)?.length ?? 0)).toBe(150);
  });

  it.each([
    '<img src="https://example.invalid/x"> ![x](https://example.invalid/x) @octocat #123',
    "```suggestion\nrm -rf .\n```",
    "~~~suggestion\nrm -rf .\n~~~",
    "````\n```\n````\n```suggestion\nx\n```\n<details>",
    "x\r```\r<!-- hidden -->",
    `\`${"x".repeat(5000)}\` <img src=x> \`${"y".repeat(5000)}\``,
  ])("shows hostile text %# as text", async (text) => {
    const harm = /<(img|a|details)\b|<!--|@octocat|#123\b|language-suggestion/;
    const shown = (markdown: string): string =>
      new MarkdownIt({ html: true, linkify: true }).render(markdown).replace(/<code>[\s\S]*?<\/code>/g, "");
    expect(shown(text.replaceAll("\r```", ""))).toMatch(harm);
    const findings = [20, 3].map((line) => ({ line, title: text, detail: text }));
    const runs = [answered("a", [...findings, { file: text }]), answered("b", findings), failed("c", text)];
    for (const body of textsOf(toGithub(examined(await report(world, subject, runs), text)))) {
      expect(shown(body.slice(body.indexOf("\n")))).not.toMatch(harm);
    }
  });
});

describe("a follow-up", () => {
  const LOOP = { line: 20, title: "Off-by-one in the loop", detail: "It reads one row past the end." };
  const OTHER = { line: 20, title: "SQL injection", detail: "The name goes into the query unescaped." };

  it("leaves out what was posted, in a comment or in the body, and keeps what is new or worse", async () => {
    const posted = textsOf(toGithub(await finding(LOOP, { ...OTHER, line: 3 })));
    const next = async (...findings: Given[]) => githubFollowUp(await finding(...findings), { posted });
    const reworded = {
      line: 21,
      title: "The loop runs past the end",
      detail: "Off by one: the last row is not there.",
    };
    expect(await next(reworded, { ...OTHER, line: 3, severity: "low" })).toBeNull();
    const review = await next(reworded, { line: 20, title: "The file handle is never closed" });
    expect(review?.comments).toMatchObject([{ body: expect.stringContaining("never closed") }]);
    expect(review?.body).toMatch(/2 findings[\s\S]*not repeated: 1/);
    expect((await next(LOOP, reworded))?.comments).toHaveLength(1);
    expect((await next({ ...LOOP, severity: "critical" }))?.comments).toHaveLength(1);
    const reproduced = examined(await finding(LOOP), "false");
    const again = textsOf(githubFollowUp(reproduced, { posted }));
    expect(again).toHaveLength(2);
    expect(githubFollowUp(reproduced, { posted: [...posted, ...again] })).toBeNull();
  });

  it("speaks once each time that a job's result changes", async () => {
    const [clean, found] = [await finding(), await finding(LOOP)];
    const incomplete = await report(world, subject, [answered("codex", []), failed("claude")]);
    const posted: string[] = [];
    const said = [clean, incomplete, incomplete, clean, found, found, clean, clean, found].map((result) => {
      const texts = textsOf(githubFollowUp(result, { posted, job: "one" }));
      posted.push(...texts);
      expect(githubFollowUp(clean, { posted, job: "another" })).toBeNull();
      return /\*\*(Incomplete|No findings|1 finding)/.exec(texts[0] ?? "")?.[1] ?? "-";
    });
    expect(said.join()).toBe("-,Incomplete,-,No findings,1 finding,-,No findings,-,1 finding");
  });

  it("ignores a marker that an agent quoted, and one that is damaged", async () => {
    const result = await finding(LOOP);
    const [marker = ""] = toGithub(result).comments[0]?.body.split("\n") ?? [];
    const quoting = textsOf(toGithub(examined(await finding(OTHER), marker)));
    expect(quoting.join()).toContain(`\n${marker}\n`);
    const posted = [...quoting, marker.replace(/.{20} -->/, " -->"), "<!-- subagent:1 AAAA -->"];
    expect(githubFollowUp(result, { posted })?.comments).toHaveLength(1);
    expect(githubFollowUp(result, { posted: [...posted, marker] })).toBeNull();
  });
});
