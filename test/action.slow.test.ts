import { execFile } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { type GithubReview, type ReviewReport, renderReport } from "@pi-cli-subagent/review";
import { built } from "@pi-cli-subagent/test-fixtures/builds";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { BOT, startGithub, TOKEN } from "@pi-cli-subagent/test-fixtures/github";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import type { Script } from "@pi-cli-subagent/verify";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { answered, failed, numbered, plan, report } from "../packages/review/test/helpers.ts";

type Variables = Record<string, string>;

const read = (path: string): string => readFileSync(join(PROJECT_ROOT, path), "utf8");
const action: {
  inputs: Record<string, { default: string }>;
  outputs: Record<string, { value: string }>;
  runs: { steps: Array<{ run: string; if?: string; env?: Variables }> };
} = parse(read("action.yml"));

const exec = (file: string, args: string[], cwd: string, env: NodeJS.ProcessEnv) =>
  new Promise<{ code: unknown; log: string }>((resolve) =>
    execFile(file, args, { cwd, env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, log: stdout + stderr }),
    ),
  );

/** Puts shell scripts, which also note their calls in `calls`, in a folder for PATH. */
const standIns = (world: TestWorld, programs: Variables): string => {
  const bin = join(world.root, "bin");
  for (const [name, body] of Object.entries(programs)) {
    world.write({ [join(bin, name)]: `#!/bin/sh\necho "${name} $*" >> ${world.root}/calls\n${body}\n` });
    chmodSync(join(bin, name), 0o755);
  }
  return bin;
};

/** The Action's folder as its build step leaves it. */
const builtAction = ({ root }: TestWorld): string => {
  const folder = join(root, "action");
  if (existsSync(folder)) return folder;
  cpSync(join(PROJECT_ROOT, "action"), join(folder, "action"), { recursive: true });
  mkdirSync(join(folder, "apps/cli"), { recursive: true });
  symlinkSync(dirname(built("cli")), join(folder, "apps/cli/dist"));
  symlinkSync(join(PROJECT_ROOT, "test-fixtures"), join(folder, "test-fixtures"));
  return folder;
};

/** Runs the steps as a runner does: expressions become text, and after a failure only a step with a condition runs. */
const runAction = async (world: TestWorld, inputs: Variables, event: Variables = {}, steps = action.runs.steps) => {
  const [output, summary] = [join(world.root, "output"), join(world.root, "summary")];
  world.write({ [output]: "", [summary]: "" });
  const outputs = (): Variables =>
    Object.fromEntries([...readFileSync(output, "utf8").matchAll(/^([\w-]+)=(.*)$/gm)].map((line) => line.slice(1)));
  const lookUp = (name: string): string => {
    const key = name.split(".").at(-1) ?? "";
    if (name === "github.token") return TOKEN;
    return name.startsWith("inputs.") ? (inputs[key] ?? fill(action.inputs[key]?.default)) : (outputs()[key] ?? "");
  };
  const fill = (text = ""): string => text.replace(/\$\{\{ ([\w.-]+) \}\}/g, (_, name) => lookUp(name));
  const holds = (condition: string): boolean =>
    [...condition.matchAll(/([\w.-]+) ([=!])= '(\w*)'/g)].every(
      ([, name = "", sign, value]) => (lookUp(name) === value) === (sign === "="),
    );
  // No test may change this machine's settings. The agents are off PATH, as on a new runner.
  const system = world.env.PATH?.split(delimiter).filter((folder) => !folder.includes("test-fixtures")) ?? [];
  const runner = {
    PATH: [standIns(world, { sysctl: "echo 0", "apt-get": "exit 1", npm: "pwd" }), ...system].join(delimiter),
    RUNNER_OS: "Linux",
    RUNNER_TEMP: world.tmp,
    GITHUB_ACTION_PATH: builtAction(world),
    GITHUB_BASE_REF: "main",
    GITHUB_OUTPUT: output,
    GITHUB_STEP_SUMMARY: summary,
    ...event,
  };
  let result = { code: 0 as unknown, log: "" };
  const stepsWithToken: string[] = [];
  for (const step of steps) {
    if (step.if === undefined ? result.code !== 0 : !holds(step.if)) continue;
    const own = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, fill(value)]));
    const args = ["--noprofile", "--norc", "-eo", "pipefail", "-c", fill(step.run)];
    if (JSON.stringify([args, own]).includes(TOKEN)) stepsWithToken.push(step.run);
    const { code, log } = await exec("bash", args, world.repo, { ...world.env, ...runner, ...own });
    result = { code: result.code || code, log: result.log + log };
  }
  return { ...result, stepsWithToken, outputs: outputs(), summary: readFileSync(summary, "utf8") };
};

const LOOP = "for (let i = 0; i <= n; i++) use(rows[i]);\n";

/** What actions/checkout leaves for a pull request: a detached merge with a base that has moved on. */
const pullRequest = (): TestWorld => {
  const world = testWorld();
  world.git("checkout", "-qb", "feature");
  world.commit({ "src/a.js": LOOP, "notes.txt": "notes\n" });
  world.git("checkout", "-q", "main");
  world.commit({ "moved-on.js": "main\n" });
  world.git("update-ref", "refs/remotes/origin/main", "main");
  world.git("checkout", "-q", "--detach");
  world.git("merge", "-q", "--no-edit", "feature");
  return world;
};

const finds = (title: string, detail = "", line = 1): Script => [
  { data: { summary: "", findings: [{ file: "src/a.js", line, severity: "high", title, detail }] } },
];
const sarifOf = ({ outputs }: { outputs: Variables }) => JSON.parse(readFileSync(outputs["sarif-file"] ?? "", "utf8"));

describe("the steps, with the real CLIs and a scripted model", () => {
  const HOSTILE = '"; touch injected; "$(touch injected) `touch injected`\n--staged';

  it("review once, write the summary and SARIF, and then fail on the gate", async () => {
    const world = pullRequest();
    const first = await scriptAgent(world, codex, finds("Off-by-one in the loop", "::add-mask::rows"));
    const second = await scriptAgent(world, claude, finds("The loop reads past the end"));
    delete world.env.ANTHROPIC_API_KEY;
    const inputs = { "anthropic-api-key": second.key, "fail-on": "high", focus: HOSTILE, paths: "src\n\n*.js\n" };
    const result = await runAction(world, { agents: "codex, claude", ...inputs });

    expect(result, result.log).toMatchObject({ code: 3, outputs: { status: "complete", findings: "1" } });
    expect(Object.keys(result.outputs).sort()).toEqual(Object.keys(action.outputs).sort());
    expect(result.summary).toContain("`src/a.js:1`, raised by claude, codex");
    expect(sarifOf(result).runs[0].results).toMatchObject([{ level: "error" }]);
    expect(first.requests).toHaveLength(1);
    expect(first.requests[0]?.prompt).toContain(HOSTILE);
    expect(first.requests[0]?.prompt).not.toMatch(/moved-on|notes\.txt/);
    expect(second.requests[0]?.key).toBe(second.key);
    expect(existsSync(join(world.repo, "injected"))).toBe(false);
    const obeyed = result.log.replace(/^::stop-commands::(\S+)$[\s\S]*?^::\1::$/gm, "");
    expect(result.log).toContain("::add-mask::");
    expect(obeyed.trim()).toBe("::error::A finding is at least as severe as fail-on.");
  });

  it("would run that input as code if a step interpolated it", async () => {
    const world = testWorld();
    await runAction(world, { focus: HOSTILE }, {}, [{ run: `echo "\${{ inputs.focus }}"` }]);
    expect(existsSync(join(world.repo, "injected"))).toBe(true);
    expect(action.runs.steps.filter(({ run }) => run.includes("${{"))).toEqual([]);
  });

  it("fail when one reviewer does, and still report the other's findings", async () => {
    const world = pullRequest();
    await scriptAgent(world, codex, finds("Off-by-one in the loop"));
    await scriptAgent(world, claude, [{ status: 401 }]);
    const result = await runAction(world, { agents: "codex,claude" });
    expect(result, result.log).toMatchObject({ code: 1, outputs: { status: "incomplete", findings: "1" } });
    expect(result.summary).toContain("Incomplete: 1 of 2 reviewers finished.");
    expect(sarifOf(result).runs[0].invocations).toMatchObject([{ executionSuccessful: false }]);
  });

  it("pass with no agent started when nothing changed", async () => {
    const world = pullRequest();
    const model = await scriptAgent(world, codex, []);
    const result = await runAction(world, { agents: "codex", base: "HEAD" });
    expect(result, result.log).toMatchObject({ code: 0, outputs: { status: "no-change", findings: "0" } });
    expect(sarifOf(result).runs[0].results).toEqual([]);
    expect(model.requests).toEqual([]);
  });

  it.each([
    ["the base was not fetched", { GITHUB_BASE_REF: "release" }, "git fetch origin release"],
    ["the event has no base", { GITHUB_BASE_REF: "" }, "set the input base or commit"],
  ])("fail without a SARIF file when %s", async (_, event, fix) => {
    const result = await runAction(pullRequest(), { agents: "codex" }, event);
    expect(result.code).toBe(2);
    expect(result.outputs).toEqual({ status: "error" });
    expect(result.summary).toContain("Not reviewed.");
    expect(result.log).toContain(fix);
  });

  it("build and install the agents in the Action's own folder when it has not been built", async () => {
    const world = testWorld();
    mkdirSync(join(world.tmp, "node_modules"));
    symlinkSync(standIns(world, { pnpm: "pwd" }), join(world.tmp, "node_modules/.bin"));
    const { log } = await runAction(world, {}, { GITHUB_ACTION_PATH: world.tmp }, action.runs.steps.slice(1, 2));
    expect(log).toBe(`${world.tmp}\n${world.tmp}\n`);
    const { name } = JSON.parse(read("test-fixtures/clis/package.json"));
    expect(readFileSync(join(world.root, "calls"), "utf8")).toBe(
      `npm run build\npnpm install --frozen-lockfile --filter ${name}\n`,
    );
  });
});

describe("commenting, with a stand-in for GitHub", () => {
  it("posts after a tripped gate, and not again when the next push rewords the finding and moves its line", async () => {
    const world = pullRequest();
    const github = await startGithub(world);
    const inputs = { agents: "codex", comment: "true", "fail-on": "high" };
    const found = { file: "src/a.js", line: 1, severity: "high", title: "Off-by-one in the loop", detail: "" };
    const opinion = {
      verdict: "confirmed",
      reason: "",
      duplicateOf: null,
      script: "! grep -n '<=' src/a.js",
      patch: null,
    };
    await scriptAgent(world, codex, ({ prompt }) => {
      const id = /^\{"id":"(\w+)"/m.exec(prompt)?.[1];
      return { data: id ? { verdicts: [{ id, ...opinion }] } : { summary: "", findings: [found] } };
    });
    const first = await runAction(world, { ...inputs, "cross-check": "true" }, github.event());
    expect(first.code, first.log).toBe(3);
    expect(github.reviews).toMatchObject([{ commit_id: world.git("rev-parse", "feature").trim() }]);
    expect(github.comments).toMatchObject([{ path: "src/a.js", line: 1, body: expect.stringContaining("Off-by-one") }]);
    expect(github.comments).toMatchObject([{ body: expect.stringMatching(/Reproduced[\s\S]*exit 1\s+```\n1:for/) }]);
    const [waited] = (await cli(world, ["wait", "last", "--format", "github"])).lines<GithubReview>();
    expect(github.comments).toMatchObject(waited?.comments ?? []);
    expect(first.stepsWithToken).toEqual([expect.stringContaining("comment.mjs")]);
    expect(first.log).not.toContain(TOKEN);

    world.git("checkout", "-q", "feature");
    world.commit({ "src/a.js": numbered(40) + LOOP });
    rmSync(join(world.home, ".local/state"), { recursive: true });
    await scriptAgent(world, codex, finds("The loop reads past the end", "", 41));
    const second = await runAction(world, inputs, github.event());
    expect(second.log).toContain("nothing new to say");
    expect(github.reviews).toHaveLength(1);
  });

  it("refuses a switch that is neither true nor false, before any agent starts", async () => {
    const result = await runAction(pullRequest(), { comment: "yes" });
    expect(result).toMatchObject({ code: 2, log: expect.stringContaining("comment must be true or false") });
  });

  /** The comment step alone, on a report of one finding in the diff and a failed reviewer. */
  const commenting = async () => {
    const world = pullRequest();
    const github = await startGithub(world);
    const { subject } = await plan(world, { base: "main" });
    const found = await report(world, subject, [answered("codex", [{ file: "src/a.js", line: 1 }]), failed("claude")]);
    const [{ run, env } = { run: "" }] = action.runs.steps.slice(-1);
    const step = { run, env: { ...env, REPORT_FILE: join(world.root, "report.json") } };
    const post = (event = github.event(), given: ReviewReport = found) => {
      world.write({ [step.env.REPORT_FILE]: JSON.stringify(given) });
      return runAction(world, {}, event, [step]);
    };
    return { world, github, found, post };
  };

  it("reads every page, and believes a marker only in its own comments", async () => {
    const { github, found, post } = await commenting();
    const { body, comments } = JSON.parse(renderReport(found, { format: "github" }));
    const stranger = { login: "author" };
    github.reviews.push(...Array(120).fill({ user: stranger, body }), { user: null, body });
    github.comments.push(...Array(230).fill({ user: stranger, body: comments[0].body }));
    github.faults.push({ method: "GET", status: 502, message: "Bad Gateway" });
    expect((await post()).log).toContain("Posted a review");
    expect(github.comments.slice(230)).toMatchObject([{ user: { login: BOT }, line: 1 }]);
    expect(await post()).toMatchObject({ code: 0, log: expect.stringContaining("nothing new") });
  });

  it("puts everything in the body when GitHub refuses a line, and does not repeat that", async () => {
    const { github, found, post } = await commenting();
    const hunks = [{ path: "src/a.js", start: 1, end: 1, headStart: 90 }];
    const result = await post(github.event(), { ...found, subject: { ...found.subject, hunks } });
    expect(result).toMatchObject({ code: 0, log: expect.stringMatching(/^::warning::.*must be part of the diff/) });
    expect(github.comments).toEqual([]);
    expect(github.reviews).toMatchObject([{ body: expect.stringMatching(/Incomplete[\s\S]*Off-by-one/) }]);
    expect((await post()).log).toContain("nothing new");
  });

  it("posts nothing, and says why, when it cannot or should not", async () => {
    const { world, github, post } = await commenting();
    const refuse = (status: number, message: string) => github.faults.push({ method: "POST", status, message });
    const saying = (code: number, log: RegExp) => ({ code, log: expect.stringMatching(log) });
    refuse(403, "Resource not accessible by integration");
    expect(await post(github.event("stranger/shop"))).toMatchObject(saying(0, /^::warning::.*read-only/));
    refuse(403, "Resource not accessible by integration");
    expect(await post()).toMatchObject(saying(1, /^::error::.*pull-requests: write/));
    refuse(403, "You have exceeded a secondary rate limit.\n::add-mask::x");
    expect(await post()).toMatchObject(saying(1, /^::error::.*rate limit.*job summary has the report.\n$/));
    refuse(502, "Bad Gateway");
    expect(await post()).toMatchObject(saying(1, /^::error::.*502/));

    const event = github.event();
    world.git("checkout", "-q", "feature");
    world.commit({ "newer.js": "newer\n" });
    expect(await post(event)).toMatchObject(saying(0, /^::notice::.*newer commit/));
    world.write({ [event.GITHUB_EVENT_PATH]: "{}" });
    expect(await post(event)).toMatchObject(saying(0, /^::warning::.*no pull request/));
    expect(github.reviews).toEqual([]);
  });
});

describe("preparing a runner, with stand-ins for the system's tools", () => {
  const prepare = async (bwrap: string) => {
    const world = testWorld();
    const install = `printf '#!/bin/sh\\n${bwrap}\\n' > "$PATH/bwrap"; /bin/chmod +x "$PATH/bwrap"`;
    const PATH = standIns(world, { id: "echo 1001", sudo: 'shift; exec "$@"', sysctl: "echo 1", "apt-get": install });
    const script = join(PROJECT_ROOT, "action/prepare-runner.sh");
    const result = await exec("/bin/bash", [script], world.repo, { PATH, RUNNER_OS: "Linux" });
    return { ...result, asRoot: readFileSync(join(world.root, "calls"), "utf8").match(/(?<=^sudo -n ).*/gm) };
  };

  it("installs the sandbox and lifts Ubuntu's restriction", async () => {
    expect(await prepare("true")).toMatchObject({
      code: 0,
      asRoot: [
        "apt-get update -qq",
        "apt-get install -y -qq bubblewrap socat",
        "sysctl -w kernel.apparmor_restrict_unprivileged_userns=0",
      ],
    });
  });

  it("stops with the fix when the sandbox still cannot start", async () => {
    expect(await prepare("false")).toMatchObject({ code: 1, log: expect.stringContaining("Allow user namespaces") });
  });
});

describe("actionlint", () => {
  const lint = (workflow: string) => {
    const world = testWorld({ ".github/workflows/review.yml": workflow, "action.yml": read("action.yml") });
    return exec("actionlint", [], world.repo, { PATH: process.env.PATH, HOME: world.home });
  };
  const examples = [...read("docs/github-action.md").matchAll(/^```yaml\n(name:[\s\S]*?)^```/gm)].map(([, text = ""]) =>
    text.replaceAll("OWNER/pi-cli-subagent@COMMIT", "./"),
  );

  it("accepts the Action as the manual's workflows use it, and refuses a misspelt input", async () => {
    expect(examples).toHaveLength(3);
    for (const example of examples) expect(await lint(example)).toEqual({ code: 0, log: "" });
    expect((await lint(examples[0]?.replace("fail-on:", "fail_on:") ?? "")).log).toContain('"fail_on" is not defined');
  });

  it("accepts the steps themselves, which it reads only in a workflow", async () => {
    const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: "string" }]));
    const outputs = Object.fromEntries(Object.entries(action.outputs).map(([name, { value }]) => [name, value]));
    const job = { "runs-on": "ubuntu-latest", outputs, steps: action.runs.steps };
    expect(await lint(stringify({ on: { workflow_call: { inputs } }, jobs: { job } }))).toEqual({ code: 0, log: "" });
  });
});
