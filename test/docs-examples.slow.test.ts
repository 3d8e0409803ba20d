import { chmodSync, globSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { gemini } from "@pi-cli-subagent/adapter-gemini";
import { toAdapter } from "@pi-cli-subagent/plugin-host";
import { PAGES, programsIn } from "@pi-cli-subagent/test-fixtures/examples";
import { runProgram, succeeded } from "@pi-cli-subagent/test-fixtures/installer";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";

const ANSWER = "A scripted answer.";

/** The agent that the ACP adapter's README makes up. */
const MY_AGENT = `#!/bin/sh
exec node '${PROJECT_ROOT}test-fixtures/agents/acp-agent.mjs' '{ "session/prompt": () => (say("${ANSWER}"), done) }'
`;

/** What each page's example prints. One that is not listed must print something, and exit 0. */
const PRINTS: Readonly<Record<string, string | RegExp>> = {
  "packages/adapter-acp/README.md": ANSWER,
  "packages/adapter-claude/README.md": "agent-sandbox",
  "packages/adapter-codex/README.md": "agent-sandbox",
  "packages/adapter-gemini/README.md": ANSWER,
  "packages/core/README.md": new RegExp(`^started\n.*${ANSWER}\n$`, "s"),
  "packages/plugin-host/README.md": "work",
  "packages/review/README.md": "edited.txt",
  "packages/runs/README.md": "/1 must be integer",
  "packages/runtime/README.md": `codex ${ANSWER}\nclaude ${ANSWER}\n`,
  "packages/sandbox-env/README.md": "pid-namespace refused",
  "packages/verify/README.md": /^(?!.*(FAILED|not shown)).*A run cannot write/s,
  "packages/worktree/README.md": "hello.txt",
};

/** The first is run from tarballs, the second is `examples/plain-text.mjs`, and the third is a test file, below. */
const RUN_ELSEWHERE = ["docs/libraries.md", "docs/plugins.md", "docs/verify.md"];

/** A project beside the repository, in which our packages resolve to their source. */
const projectIn = (world: TestWorld, files: Readonly<Record<string, string>>): string => {
  const folder = join(world.root, "project");
  const link = (name: string, target: string): void => {
    mkdirSync(dirname(join(folder, "node_modules", name)), { recursive: true });
    symlinkSync(join(PROJECT_ROOT, target), join(folder, "node_modules", name));
  };
  for (const name of ["effect", "@effect", "vitest"]) link(name, `node_modules/${name}`);
  link("@pi-cli-subagent", "packages");
  world.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [join(folder, name), text])));
  return folder;
};

/** Nobody can install these, and their READMEs show fragments. */
const PRIVATE = ["git", "jobs", "presentation", "system"].map((name) => `packages/${name}/README.md`);

const examples = PAGES.filter((page) => ![...RUN_ELSEWHERE, ...PRIVATE].includes(page)).flatMap((page) =>
  programsIn(page).map((code) => [page, code] as const),
);

it("finds an example in every published library's README", () => {
  const readmes = globSync("packages/*", { cwd: PROJECT_ROOT })
    .map((folder) => `${folder}/README.md`)
    .filter((page) => !PRIVATE.includes(page));
  expect(examples.map(([page]) => page)).toEqual(expect.arrayContaining(readmes));
});

it.each(examples)("the example in %s runs", async (page, code) => {
  const world = testWorld();
  for (const adapter of [codex, claude, toAdapter(gemini)]) await scriptAgent(world, adapter, [ANSWER]);
  world.write({ "edited.txt": "Not committed.\n" });
  const folder = projectIn(world, { "example.mts": code, "bin/my-agent": MY_AGENT });
  chmodSync(join(folder, "bin/my-agent"), 0o755);
  const env = { ...world.env, PATH: `${folder}/bin:${world.env.PATH}` };
  const printed = await succeeded(
    runProgram([process.execPath, join(folder, "example.mts")], { cwd: world.repo, env }),
  );
  expect(printed).toMatch(PRINTS[page] ?? /\S/);
});

it("the conformance example in docs/verify.md runs as a test file", async () => {
  const world = testWorld();
  const [code = "", ...others] = programsIn("docs/verify.md");
  expect(others).toEqual([]);
  const plugin = `import { gemini } from "@pi-cli-subagent/adapter-gemini";
    export default { apiVersion: 1, name: "mine", adapters: [gemini] };`;
  const cwd = projectIn(world, { "my.test.mjs": code, "my-plugin.mjs": plugin });
  const vitest = [join(PROJECT_ROOT, "node_modules/.bin/vitest"), "run", "--reporter=tap-flat"];
  expect(await succeeded(runProgram(vitest, { cwd, env: world.env }))).toMatch(/^ok 1 .*gemini/m);
}, 300_000);
