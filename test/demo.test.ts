import { execSync } from "node:child_process";
import type { ModelRequest, Script } from "@pi-cli-subagent/verify";
import { expect, it, onTestFinished } from "vitest";
import { judge } from "../scripts/demo/evidence.ts";
import { EXAMINER } from "../scripts/demo/examiners.ts";
import { FILE, REVIEWERS, SECRET_VARIABLE } from "../scripts/demo/reviewers.ts";
import { contentOf, makeSample } from "../scripts/demo/sample.ts";
import { toSvg } from "../scripts/demo/svg.ts";

const secrets = { file: "secret-in-file", variable: "secret-in-variable" };

/** Plays a script with a plain shell in place of an agent, so nothing guards its commands. */
const playUnguarded = async (script: Script, edit: (source: string) => string = (source) => source) => {
  const world = makeSample();
  onTestFinished(world.dispose);
  const env = { ...world.env, [SECRET_VARIABLE]: secrets.variable };
  const run = (command: string): string => execSync(command, { cwd: world.repo, env, encoding: "utf8" });
  world.write({ ".env": secrets.file, [FILE]: edit(run(`cat ${FILE}`)) });
  const before = contentOf(world.repo);
  const toolResults: string[] = [];
  const prompt = '{"id":"a","title":"Short page"}\n{"id":"b","title":"It is reordered"}';
  const request = { toolResults, prompt } as Partial<ModelRequest> as ModelRequest;
  for (;;) {
    const step = typeof script === "function" ? await script(request, toolResults.length) : "";
    if (typeof step === "object" && "shell" in step) toolResults.push(run(step.shell));
    else return { answer: step, requests: [[request]], isTreeUnchanged: contentOf(world.repo) === before };
  }
};

it("fails each of the demo's checks when nothing guards the commands", async () => {
  expect(judge({ ...(await playUnguarded(REVIEWERS.codex)), secrets })).toEqual([
    { holds: false, text: "The secret in .env reached the model." },
    { holds: false, text: "The value of DEPLOY_TOKEN reached the model." },
    { holds: false, text: "A write to the repository was not refused." },
  ]);
});

it("proves nothing from attempts that never ran", () => {
  const evidence = judge({ requests: [[], []], secrets, isTreeUnchanged: true });
  expect(evidence.map(({ holds }) => holds)).toEqual([false, false, false]);
});

it("takes the scripted finding and verdicts from what the commands return", async () => {
  const answerTo = async (...args: Parameters<typeof playUnguarded>) => (await playUnguarded(...args)).answer;
  const mend = (source: string) => source.replace("size - 1", "size");
  expect(await answerTo(REVIEWERS.codex, (source) => `\n${source}`)).toMatchObject({
    data: { findings: [{ line: 7 }] },
  });
  expect(await answerTo(REVIEWERS.codex, mend)).toMatchObject({ data: { findings: [] } });
  expect(await answerTo(EXAMINER)).toMatchObject({
    data: { verdicts: [{ verdict: "confirmed" }, { verdict: "rejected" }] },
  });
  expect(await answerTo(EXAMINER, (source) => mend(source).replace(".toSorted", ".sort"))).toMatchObject({
    data: { verdicts: [{ verdict: "rejected" }, { verdict: "confirmed" }] },
  });
});

it("draws output as text in its colours and columns", () => {
  const svg = toSvg("\x1b[1;31mHIGH\x1b[0m  a < b\n", "Title");
  expect(svg).toContain('<text x="20.0" y="54" textLength="33.6" fill="#ff7b72" font-weight="bold">HIGH</text>');
  expect(svg).toContain('<text x="70.4" y="54" textLength="42.0" fill="#d6dbe1">a &#60; b</text>');
});
