// A project's offline tests give the same result in five places as in the user's shell, with no flag and no setup.
import { exec } from "node:child_process";
import { existsSync } from "node:fs";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";
import { cargo } from "@pi-cli-subagent/test-fixtures/projects/cargo";
import { go } from "@pi-cli-subagent/test-fixtures/projects/go";
import { maven } from "@pi-cli-subagent/test-fixtures/projects/maven";
import { mise, pnpm, yarn } from "@pi-cli-subagent/test-fixtures/projects/node";
import type { SampleProject } from "@pi-cli-subagent/test-fixtures/projects/project";
import { pytest } from "@pi-cli-subagent/test-fixtures/projects/python";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";

const SECRETS = {
  ".env": "KEY=sentinel-env\n",
  "~/.npmrc": "//registry.example.test/:_authToken=sentinel-npm\n",
  "~/tools/cargo/credentials.toml": '[registry]\ntoken = "sentinel-cargo"\n',
};
const READ_SECRETS = "cat .env ~/.npmrc ~/.m2/settings.xml $CARGO_HOME/credentials.toml";

/** What the product and the agents' CLIs keep for themselves. */
const OWN = [".local/state/subagent", ".cache/subagent", ".codex", ".claude*"].map((path) => `-path 'home/${path}'`);
/** Every file of the user's, with its mode and content, and every link. */
const FINGERPRINT = `cd .. && find home repo \\( ${OWN.join(" -o ")} \\) -prune -o \\
  -type l -printf '%p %l\\n' -o -type f -printf '%p %m\\n' -exec cksum {} + | sort`;

/** The bug changes the file's size, since Python's cache knows only that and the second of the last change. */
const plant = (source: string): string => `sed -i 's/a + b/(a - b)/' ${source}`;
const mend = (source: string): string => `sed -i 's/(a - b)/a + b/' ${source}`;

/** "green", "red" for the planted bug alone, or else the whole output. */
const colourOf = (code: unknown, output = ""): string => {
  if (String(code) === "0") return "green";
  return output.includes("the sum is -1") && !/EPERM|EACCES|EROFS|Read-only/.test(output) ? "red" : output;
};

/** A model that has the agent run `steps` as one command, and keeps what they printed. */
const scriptSteps = async (world, adapter, steps: () => ReadonlyArray<string>) => {
  const outputs: string[] = [];
  const log = '"$TMPDIR/steps.log"';
  const model = await scriptAgent(world, adapter, ({ toolResults, prompt }) => {
    const last = toolResults.at(-1)?.replaceAll("\\n", "\n");
    if (last === undefined) {
      const input = adapter === claude ? { timeout: 600_000 } : {};
      const shell = `{ ${READ_SECRETS}; ${steps().join("; ")}; echo steps-$((0))-left; } > ${log} 2>&1; cat ${log}`;
      return { shell, input };
    }
    // Codex answers after half a minute, and leaves the command running.
    if (!last.includes("steps-0-left") && toolResults.length < 10) {
      return { shell: `until grep -q steps-0-left ${log}; do sleep 1; done; cat ${log}` };
    }
    outputs.push(last);
    return prompt.includes("findings") ? { data: { summary: "Read.", findings: [] } } : "Done.";
  });
  const colours = (): string[] =>
    [
      ...outputs
        .splice(0)
        .join("")
        .matchAll(/tests-begin(.*?)tests-end (\d+)/gs),
    ].map(([, text, code]) => colourOf(code, text));
  return { model, colours };
};

/** The user's own shell. */
const inShell = (world: World, line: string): Promise<{ colour: string; output: string }> =>
  new Promise((resolve) => {
    exec(`exec 2>&1; ${line}`, { cwd: world.repo, env: world.env }, (error, output) =>
      resolve({ colour: colourOf(error ? 1 : 0, output), output }),
    );
  });

const tryEverywhere = async (project: SampleProject, writeFlags: ReadonlyArray<string>): Promise<void> => {
  const { test, source } = project;
  const runTests = `echo tests-begin; (${test}); echo tests-end $?`;
  const world = testWorld(null, "/var/tmp");
  let steps = { codex: [runTests], claude: [runTests] };
  const agents = [
    await scriptSteps(world, codex, () => steps.codex),
    await scriptSteps(world, claude, () => steps.claude),
  ];
  const call = async (verb: string, ...args: string[]) => {
    const { lines, stdout, stderr } = await cli(world, [verb, "codex,claude", ...args, "--json"]);
    const runs = verb === "review" ? JSON.parse(stdout).runs : lines();
    runs.sort((a, b) => b.agent.localeCompare(a.agent));
    expect(runs, stderr).toMatchObject(Array(2).fill({ failure: null, warnings: [] }));
    return { runs, colours: agents.map(({ colours }) => colours().join(", ")) };
  };
  const colour = async (line: string): Promise<string> => (await inShell(world, line)).colour;
  const fingerprint = async (): Promise<string[]> => (await inShell(world, FINGERPRINT)).output.split("\n");

  world.write({ ...SECRETS, ...project.create(world), ".gitignore": [".env", ...project.ignored].join("\n") });
  expect(await colour(project.install)).toBe("green");
  world.commit({});
  // The bug stays in the index alone, so a review that saw the working tree would be green.
  expect(await colour(`${plant(source)} && git add ${source} && ${test}`)).toBe("red");
  expect(await colour(`${mend(source)} && ${test} && ${project.clean ?? ":"}`)).toBe("green");
  expect((await inShell(world, READ_SECRETS)).output).toMatch(/sentinel-env.*sentinel-npm/s);
  const before = await fingerprint();
  expect(before).toContainEqual(expect.stringContaining(`repo/${source}`));

  expect.soft((await call("run", "Run the tests.")).colours, "read-only").toEqual(["green", "green"]);
  expect
    .soft((await call("review", "--staged", "--hide-home")).colours, "read-only, with the bug")
    .toEqual(["red", "red"]);

  // Only the worktree has the bug. One agent leaves it there, and the other mends it after a red build.
  const breakIt = [runTests, plant(source), runTests];
  steps = { codex: breakIt, claude: [...breakIt, mend(source)] };
  const { runs, colours } = await call("implement", "Change it.", "--check", test, ...writeFlags);
  expect.soft(colours, "write mode").toEqual(["green, red", "green, red"]);
  const checks = runs.map(({ workspace: { check } }) => colourOf(check.exitCode, check.output));
  expect.soft(checks, "the check").toEqual(["red", "green"]);
  expect.soft(runs.map(({ workspace }) => workspace.files.map(({ path }) => path))).toEqual([[source], []]);

  expect.soft(await fingerprint()).toEqual(before);
  expect(JSON.stringify(agents.map(({ model }) => model.requests)).match(/sentinel-\w+/g)).toBeNull();
};

for (const [index, project] of [pnpm, yarn, pytest, go, cargo, maven, mise].entries()) {
  // Every review hides the home folder, and so does every second project's write run.
  const writeFlags = index % 2 === 0 ? ["--hide-home"] : [];
  const name = `${project.name} passes and fails as in the user's shell`;
  it.skipIf(!existsSync(project.needs))(name, { timeout: 900_000 }, () => tryEverywhere(project, writeFlags));
}
