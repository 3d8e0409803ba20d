import { existsSync, globSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { programsIn } from "@pi-cli-subagent/test-fixtures/examples";
import { type Installer, makeInstaller, runProgram, succeeded } from "@pi-cli-subagent/test-fixtures/installer";
import { GUARDED_ANSWER, mainJob } from "@pi-cli-subagent/test-fixtures/main-job";
import { PROJECT_ROOT, type World } from "@pi-cli-subagent/test-fixtures/make-world";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { LIBRARIES } from "../scripts/packages.ts";

vi.setConfig({ hookTimeout: 900_000 });

const EXAMPLES = programsIn("docs/libraries.md");
const [simple = "", review = "", events = "", background = "", withEffect = "", oneAgent = "", confined = ""] =
  EXAMPLES;

let clone: Installer;
let node: string;
beforeAll(async () => {
  clone = makeInstaller();
  await clone.npm(clone.repo, "run", "tarballs");
  node = await clone.node("20.19.0");
});
afterAll(() => clone.dispose());

/** An empty project that installs these of the tarballs. Gives a way to run a program there, on the oldest Node. */
const project = (name: string, libraries: string, ...more: string[]) => {
  const folder = (): string => join(clone.root, name);
  beforeAll(async () => {
    clone.write({ [join(folder(), "package.json")]: '{ "private": true, "type": "module" }' });
    const tarballs = globSync(join(clone.repo, `dist/pi-cli-subagent-${libraries}-*.tgz`));
    await clone.npm(folder(), "install", "--prefer-offline", ...tarballs, ...more);
  });
  const run = ({ repo: cwd, env }: World, code: string): Promise<string> => {
    clone.write({ [join(folder(), "main.js")]: code });
    return succeeded(runProgram([node, join(folder(), "main.js")], { cwd, env }));
  };
  return { folder, run };
};

it("has a test here for each example of the page", () => {
  expect(EXAMPLES).toHaveLength(7);
});

it("packs the product and these libraries, and no private package", () => {
  const names = readdirSync(join(clone.repo, "dist")).map((file) => /^pi-cli-subagent-?(.*)-\d/.exec(file)?.[1]);
  const adapters = ["acp", "claude", "codex", "gemini"].map((name) => `adapter-${name}`);
  const others = ["core", "plugin-host", "review", "runs", "runtime", "sandbox-env", "verify", "worktree"];
  expect(names.sort()).toEqual(["", ...adapters, ...others]);
});

it("installs every library on the oldest Node with --engine-strict, and passes on the licences of what they bundle", async () => {
  const cwd = join(clone.root, "strict");
  clone.write({ [join(cwd, "package.json")]: "{}" });
  const tarballs = globSync(join(clone.repo, "dist/pi-cli-subagent-[a-z]*.tgz"));
  // npm compares `engines` with the Node that runs it.
  const install = [clone.plainNpm, "install", "--engine-strict", "--prefer-offline", ...tarballs];
  await clone.npm(cwd, "exec", "--yes", "--package=node@20.19.0", "--", "node", ...install);
  expect(existsSync(join(cwd, "node_modules/@effect/platform-node"))).toBe(false);
  const notices = readFileSync(join(cwd, "node_modules/@pi-cli-subagent/runtime/dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  expect(notices).toMatch(/^@effect\/platform-node \S+ \(MIT\)\n\nMIT License/m);
}, 900_000);

describe("core, one adapter and sandbox-env", () => {
  const { folder, run } = project("few", "{core,sandbox-env,adapter-codex}");

  it("run the main job with no other package of ours, and no agent CLI", async () => {
    expect(await run(await mainJob(), oneAgent)).toBe(`succeeded ${GUARDED_ANSWER}\n`);
    expect(readdirSync(join(folder(), "node_modules/@pi-cli-subagent"))).toHaveLength(3);
    expect(existsSync(join(folder(), "node_modules/@openai"))).toBe(false);
  });

  it("confine any command", async () => {
    expect((await run(await mainJob(), confined)).trim()).toBe("no token\nno write");
  });
});

// With this flag npm installs no peer, as Yarn never does.
describe("the Promise API, for someone who never installs Effect", () => {
  const { run } = project("promises", "[a-z]*", "--legacy-peer-deps");
  const withClient = (code: string): string => `
    import { createSubagent } from "@pi-cli-subagent/runtime";
    const subagent = createSubagent();
    const stalls = { kind: "run", agent: "codex", task: "Never answer." };
    const statuses = async () => (await subagent.list()).runs.map(({ status }) => status).join();
    ${code}`;

  it.each(Object.entries({ simple, background }))("runs the %s example", async (_name, code) => {
    expect(await run(await mainJob(), code)).toBe(`succeeded ${GUARDED_ANSWER}\n`);
  });

  it("formats a review", async () => {
    const world = testWorld();
    world.write({ "sum.js": "a - b\n" });
    const findings = [{ severity: "high", file: "sum.js", line: 1, title: "It subtracts", detail: "It should add." }];
    await scriptAgent(world, codex, [{ data: { summary: "One defect.", findings } }]);
    expect(await run(world, review)).toMatch(/^#+ .*It subtracts/m);
  });

  it("gives events as they come", async () => {
    const lines = (await run(await mainJob(), events)).trim().split("\n");
    expect(lines).toEqual([expect.stringMatching(/^running .*README/), `succeeded ${GUARDED_ANSWER}`]);
  });

  it("lets a background run outlive the process that started it, for another to follow and cancel", async () => {
    const world = await mainJob();
    const id = await run(world, withClient("process.stdout.write((await subagent.background(stalls)).runs[0].id);"));
    const later = `
      for await (const { type } of subagent.logs("${id}", { follow: true })) if (type === "started") break;
      const waited = await subagent.wait("${id}", { signal: AbortSignal.abort() });
      console.log(waited.runs[0].status, (await subagent.cancel("${id}")).runs[0].status);`;
    expect(await run(world, withClient(later))).toBe("running cancelled\n");
  });

  it.each([
    [
      "an abort",
      `const stop = new AbortController();
       const onEvent = ({ type }) => type === "started" && stop.abort();
       await subagent.run(stalls, { signal: stop.signal, onEvent });`,
    ],
    ["leaving the loop", 'for await (const { type } of subagent.events(stalls)) if (type === "started") break;'],
    [
      "close",
      `const other = createSubagent();
       await new Promise((go) => other.run(stalls, { onEvent: ({ type }) => type === "started" && go() }));
       await other.close();`,
    ],
  ])("cancels a run on %s, and lets the process end", async (_name, code) => {
    expect(await run(await mainJob(), withClient(`${code} console.log(await statuses());`))).toBe("cancelled\n");
  });

  it("rejects a wrong call with a message and a hint, and resolves a failed run", async () => {
    const code = `
      await subagent.run({ agent: "codx", task: "Look." }).catch((error) => console.log(error.message, error.hint));
      console.log((await subagent.run({ ...stalls, timeout: "1s" })).runs[0].failure.kind);`;
    expect(await run(await mainJob(), withClient(code))).toMatch(/codx.*codex.*\ntimeout\n$/);
  });
});

describe("every library, in a project that uses Effect and TypeScript", () => {
  const more = (["effect", "@effect/platform-node", "@types/node"] as const).map(
    (name) => `${name}@${manifest.devDependencies[name]}`,
  );
  const { folder, run } = project("all", "[a-z]*", ...more);
  const names = LIBRARIES.map(({ folder }) => basename(folder));

  it("runs the Effect example", async () => {
    expect(await run(await mainJob(), withEffect)).toBe(`succeeded ${GUARDED_ANSWER}\n`);
  });

  it.each(names)("%s loads, from one public entry, and comes with its README and licence", async (name) => {
    const code = `console.log(Object.keys(await import("@pi-cli-subagent/${name}")).length);`;
    expect(Number(await run(clone, code))).toBeGreaterThan(0);
    const installed = join(folder(), "node_modules/@pi-cli-subagent", name);
    expect(readdirSync(installed).sort()).toEqual(["LICENSE", "README.md", "dist", "package.json"]);
    const { exports } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
    expect(Object.keys(exports).filter((entry) => entry !== "./internal")).toEqual(["."]);
  });

  it("type-checks the examples, and refuses a wrong job", async () => {
    const wrong = `${simple}// @ts-expect-error\nawait subagent.run({ agent: "codex" });`;
    const files = Object.fromEntries([...EXAMPLES, wrong].map((code, index) => [join(folder(), `${index}.ts`), code]));
    clone.write(files);
    const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
    const tsc = [join(PROJECT_ROOT, "node_modules/.bin/tsc"), ...flags, ...Object.keys(files)];
    expect(await runProgram(tsc, { cwd: folder(), env: clone.env })).toMatchObject({ code: 0, stdout: "" });
  });
});
