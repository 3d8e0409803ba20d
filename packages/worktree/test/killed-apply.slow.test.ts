import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cli, configure } from "@pi-cli-subagent/test-fixtures/cli";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { expect, test } from "vitest";
import { bench, contents, numbered, shell } from "./bench.ts";

/** Kills the command just before its `KILL_AT`th rename or link into or out of the staging folder. */
const KILLER = `
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  let count = 0;
  for (const name of ["rename", "link"]) {
    const move = fs.promises[name];
    fs.promises[name] = (...paths) => {
      if (paths.join().includes(".subagent-apply-") && ++count === Number(process.env.KILL_AT)) process.kill(process.pid, 9);
      return move(...paths);
    };
  }
  syncBuiltinESMExports();`;

const EDITS = "mv moved t; mkdir moved; mv t moved/inner; echo new > edited; mkdir -p x/y; echo z > x/y/z; rm gone";
const RENAMES = 6;

/** The user has edited `moved` since, and the agent's rename needs its place: for a moment only a backup has it. */
const killedApply = async (step: number) => {
  const b = bench({ moved: numbered(), edited: "old\n", gone: "g" });
  configure(b);
  const [{ id }] = (await cli(b, ["implement", "stand-in", script(shell(EDITS)), "--json"])).lines();
  b.write({ moved: numbered({ 3: "mine" }), "~/killer.mjs": KILLER });
  const tree = () => [contents(b.repo), readdirSync(b.repo)];
  const before = tree();
  const env = { NODE_OPTIONS: `--import=${join(b.home, "killer.mjs")}`, KILL_AT: `${step}` };
  expect((await cli(b, ["apply", id], { env })).code).toBeNull();
  return { b, id, tree, before };
};

test.for([1, 2, 3, 4, 5, RENAMES])("discard takes back an apply that was killed at rename %i", async (step) => {
  const { b, id, tree, before } = await killedApply(step);
  expect(tree()).not.toEqual(before);
  expect((await cli(b, ["discard", id])).code).toBe(0);
  expect(tree()).toEqual(before);
});

test.for([2, RENAMES])("a second apply ends what was killed at rename %i, with the user's edit", async (step) => {
  const { b, id } = await killedApply(step);
  expect((await cli(b, ["apply", id])).code).toBe(0);
  expect(contents(b.repo)).toEqual({ "moved/inner": numbered({ 3: "mine" }), edited: "new\n", "x/y/z": "z\n" });
});

test("a file that the user edited after the kill stays", async () => {
  const { b, id } = await killedApply(RENAMES);
  b.write({ edited: "mine, later\n" });
  await cli(b, ["discard", id]);
  expect(readFileSync(join(b.repo, "edited"), "utf8")).toBe("mine, later\n");
  expect(existsSync(join(b.repo, "x"))).toBe(false);
  const saved = Object.entries(contents(b.repo)).filter(([path]) => path.startsWith("subagent-saved-"));
  expect(saved).toEqual([[expect.stringMatching(/\/edited$/), "old\n"]]);
});

test("nothing is taken back once the user has deleted the staging folder", async () => {
  const { b, id, tree } = await killedApply(RENAMES);
  rmSync(join(b.repo, readdirSync(b.repo).find((name) => name.startsWith(".subagent-apply-")) ?? "?"), {
    recursive: true,
  });
  const kept = tree();
  await cli(b, ["discard", id]);
  expect(tree()).toEqual(kept);
});
