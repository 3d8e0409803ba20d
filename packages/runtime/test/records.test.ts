import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { describe, expect, it } from "vitest";
import { filesHolding, runsWorld } from "./runs-support.ts";

const KEY = "made-up-login-0123456789";
const runOne = async (world, code?, more = {}) => (await world.subagent.run({ ...world.job(code), ...more })).runs[0];

describe("a record", () => {
  it("is a private folder with a format version, and gives back the same outcome and events", async () => {
    const world = runsWorld();
    const heard = [];
    const { runs } = await world.subagent.run(world.job(), { onEvent: (event) => heard.push(event) });
    const folder = world.pathOf(runs[0].id);
    const names = readdirSync(folder).sort();
    expect(names).toEqual(["events.jsonl", "outcome.json", "request.json", "session", "start.json"]);
    const paths = [world.state, world.store, folder, ...names.map((name) => join(folder, name))];
    expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
    expect(JSON.parse(readFileSync(join(folder, "request.json"), "utf8")).format).toBe(2);
    expect(await world.subagent.show(runs[0].id)).toEqual({ runs });
    expect(await Array.fromAsync(world.subagent.logs(runs[0].id))).toEqual(heard);
  });

  it.each([
    ["holds no login value, from the task, the events or the transcript", "STAND_IN_KEY", 0],
    ["would hold a value that is no login", "OTHER", 4],
  ])("%s", async (_, name, files) => {
    const world = runsWorld();
    world.env[name] = KEY;
    const run = await runOne(world, `fs.writeFileSync(process.argv[2] + "/log", "${KEY}"); await done("${KEY}")`);
    expect(run.status).toBe("succeeded");
    expect(filesHolding(world.root, KEY)).toHaveLength(files);
  });

  it("holds no login of another agent in the call", async () => {
    const world = runsWorld({ agents: { other: { adapter: "stand-in", loginEnv: ["OTHER_KEY"] } } });
    world.env.OTHER_KEY = KEY;
    const code = `fs.writeFileSync(process.argv[2] + "/log", prompt); await done("${KEY}")`;
    const { runs } = await world.subagent.run({ ...world.job(code), agent: "stand-in,other" });
    expect(runs.map(({ status }) => status)).toEqual(["succeeded", "succeeded"]);
    expect(filesHolding(world.root, KEY)).toEqual([]);
  });

  it("is hidden from a later agent", async () => {
    const world = runsWorld();
    const first = await runOne(world, `await done("private answer")`);
    world.write({ "~/plain.txt": "plain file" });
    const { text } = await runOne(world, `await done(sh("cat ~/plain.txt ${world.pathOf(first.id, "outcome.json")}"))`);
    expect(text).toContain("plain file");
    expect(text).not.toContain("private answer");
  });

  it("that cannot be made costs a warning, and a background run is refused", async () => {
    const world = runsWorld();
    world.write({ [world.store]: "a file in the way" });
    const run = await runOne(world);
    const refusal = await world.subagent.background({ kind: "run", ...world.job() }).catch((error) => error);
    rmSync(world.store);
    expect(run).toMatchObject({ status: "succeeded", text: "ok" });
    expect(run.warnings).toContainEqual({ kind: "not-recorded", message: expect.stringContaining("ENOTDIR") });
    expect(refusal).toMatchObject({
      message: expect.stringContaining("Cannot record the run"),
      hint: expect.stringContaining("XDG_STATE_HOME"),
    });
  });
});

describe("list", () => {
  it("puts this repository first, each part newest first, and says how many more there are", async () => {
    const world = runsWorld({}, { "src/a.txt": "" });
    const elsewhere = join(world.root, "elsewhere");
    mkdirSync(elsewhere);
    const ids = [];
    for (const cwd of [world.repo, elsewhere, join(world.repo, "src"), elsewhere])
      ids.push((await runOne(world, undefined, { cwd })).id);
    const { runs } = await world.subagent.list({ cwd: join(world.repo, "src") });
    expect(runs.map(({ id }) => ids.indexOf(id))).toEqual([2, 0, 3, 1]);
    const { stdout, stderr } = await cli(world, ["list", "--limit", "1"], { cwd: elsewhere });
    expect(stdout).toMatch(new RegExp(`^RUN .*\n${ids[3]} +succeeded +stand-in .*elsewhere.*\n$`));
    expect(stderr).toBe("3 more; --all shows them.\n");
  });

  it("names a corrupt record and one of a newer format, and shows the rest", async () => {
    const world = runsWorld();
    const { runs } = await world.subagent.run({ ...world.job(), agent: "stand-in,stand-in,stand-in" });
    const [whole, corrupt, newer] = runs.map(({ id }) => id);
    writeFileSync(world.pathOf(corrupt, "request.json"), '{"format":1,"crea');
    writeFileSync(world.pathOf(newer, "request.json"), '{"format":99}');
    const listed = await cli(world, ["list", "--json"]);
    expect([listed.code, listed.lines().map(({ id }) => id)]).toEqual([0, [whole]]);
    expect(listed.stderr).toContain(`run ${corrupt} is damaged: request.json`);
    expect(listed.stderr).toContain(`Run ${newer} was stored by a newer release, in format 99`);
    expect(await cli(world, ["show", newer])).toMatchObject({ code: 1, stderr: expect.stringContaining("Upgrade") });
    const group = await world.subagent.show(runs[0].groupId);
    expect(group.runs.map(({ failure }) => failure?.kind)).toEqual([undefined, "lost", "lost"]);
    const events = await Array.fromAsync(world.subagent.logs(runs[0].groupId));
    expect(events.filter(({ kind }) => kind === "damaged-record")).toHaveLength(2);
  });
});

describe("show and logs", () => {
  it("take a unique prefix, and exit 2 for an id that is unknown", async () => {
    const world = runsWorld();
    const { id } = await runOne(world, `await say("half"); await fail("auth", "No login.")`);
    const shown = await cli(world, ["show", id.slice(0, 8)]);
    expect(shown).toMatchObject({ code: 0, stdout: "half\n", stderr: expect.stringContaining("No login.") });
    expect((await cli(world, ["logs", id])).stdout).toMatch(/started stand-in.*half.*failed.*No login/s);
    expect(await cli(world, ["wait", id, "zzz"])).toMatchObject({ code: 2, stdout: "" });
  });

  it("skip a torn last line, say so, and keep the answer so far", async () => {
    const world = runsWorld();
    const { id } = await runOne(world, `await say("so far"); await usage({ outputTokens: 7 }); await done("so far")`);
    const events = world.pathOf(id, "events.jsonl");
    writeFileSync(events, readFileSync(events, "utf8").replace(/[^\n]*\n$/, ""));
    appendFileSync(events, '{"type":"outc');
    rmSync(world.pathOf(id, "outcome.json"));
    const [run] = (await world.subagent.show(id)).runs;
    expect(run).toMatchObject({ text: "so far", usage: { outputTokens: 7 }, failure: { kind: "lost" } });
    expect((await Array.fromAsync(world.subagent.logs(id))).slice(-2)).toMatchObject([
      { kind: "damaged-record", message: expect.stringContaining("torn") },
      { type: "outcome", outcome: run },
    ]);
  });
});
