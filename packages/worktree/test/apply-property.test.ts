import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { seeded } from "@pi-cli-subagent/test-fixtures/random";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { applyChange, discardUnlessPending } from "../src/index.ts";
import { bench, contents } from "./bench.ts";

// Every edit adds a line that is found nowhere else, and nobody deletes one, so a line that is missing was lost.
const PLACES = ["", "src/", "build/", "src/lib/", "GIT~1/"];

const filler = (name: string) => Array.from({ length: 12 }, (_, line) => `${name} ${line}\n`).join("");
const files = (root: string) => (existsSync(root) ? contents(root) : {});
const marksIn = (...texts: string[]) => new Set(texts.join("\n").match(/<\w+>/g));
const marks = (root: string) => marksIn(...Object.values(files(root)));

test.for([1, 2, 3])("random edits, undos and applies lose no line, and each result is true: seed %i", async (seed) => {
  const { pick, below } = seeded(seed);
  const b = bench({ ".gitignore": "build/\nlib/\n", a: filler("a"), "src/b": filler("b") });
  b.write({ draft: `${filler("draft")}<draft>\n` });
  const runs = [await b.create(), await b.create()];
  const [usersMarks, agentsMarks, undone] = [new Set(["<draft>"]), new Set<string>(), new Set<string>()];
  let count = 0;

  const anyFile = (root: string) => pick(Object.keys(files(root)).filter((path) => path !== ".gitignore"));
  const freshPath = (root: string) => {
    const path = join(root, `${pick(PLACES)}f${++count}`);
    mkdirSync(dirname(path), { recursive: true });
    return path;
  };
  const mark = (owner: Set<string>) => {
    owner.add(`<m${++count}>`);
    return `<m${count}>`;
  };
  const edit = (root: string, owner: Set<string>) => {
    const path = join(root, anyFile(root));
    const lines = readFileSync(path, "utf8").split("\n");
    writeFileSync(path, lines.toSpliced(below(lines.length), 0, mark(owner)).join("\n"));
  };
  const agentActs = (root: string) =>
    pick([
      () => edit(root, agentsMarks),
      () => edit(root, agentsMarks),
      () => writeFileSync(freshPath(root), `${filler(`new${count}`)}${mark(agentsMarks)}\n`),
      () => renameSync(join(root, anyFile(root)), freshPath(root)),
    ])();

  const apply = async (chosen: typeof runs) => {
    const before = files(b.repo);
    const results = await Promise.all(
      chosen.map((run) => {
        const includeIgnored = below(3) === 0 ? ["."] : [];
        return b.get(Effect.catchTag(applyChange(run, { includeIgnored }), "ApplyConflict", () => Effect.undefined));
      }),
    );
    const after = files(b.repo);
    const changed = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
    expect(new Set(changed)).toEqual(new Set(results.flatMap((result) => result?.files ?? [])));
    for (const [index, result] of results.entries()) {
      if (!result) continue;
      const named = [...(result.edited ?? []), ...(result.leftOut ?? []).map(({ path }) => path)];
      const isNamed = (path: string) =>
        named.some((name) => path === name || (/\/$/.test(name) && path.startsWith(name)));
      const given = Object.entries(files(chosen[index].path)).flatMap(([path, text]) => (isNamed(path) ? [] : [text]));
      const anywhere = marks(b.repo);
      // The other run may have moved a file to where it is left out, which takes it from the user's tree.
      const other = marks(runs.find((run) => run !== chosen[index]).path);
      expect([...marksIn(...given)].filter((one) => !anywhere.has(one) && !other.has(one))).toEqual([]);
      for (const one of anywhere) undone.delete(one);
    }
    return () => {
      for (const path of changed) b.sh(b.repo, `rm -f '${path}'`);
      b.write(Object.fromEntries(changed.flatMap((path) => (path in before ? [[path, before[path]]] : []))));
      for (const one of marksIn(...Object.values(after))) if (!marks(b.repo).has(one)) undone.add(one);
    };
  };
  const expectNothingLost = (excused: Set<string>) => {
    const kept = new Set([b.repo, ...runs.map(({ path }) => path)].flatMap((root) => [...marks(root)]));
    expect([...usersMarks, ...agentsMarks].filter((one) => !kept.has(one) && !excused.has(one))).toEqual([]);
  };

  for (let round = 0; round < 4; round++) {
    for (const { path } of runs) for (let acts = below(3); acts > 0; acts--) agentActs(path);
    if (below(2) === 0) edit(b.repo, usersMarks);
    const chosen = below(3) === 0 ? runs : [pick(runs)];
    const undo = await apply(chosen);
    if (below(2) === 0) undo();
    if (below(2) === 0) await apply(chosen);
    expectNothingLost(new Set());
  }
  for (const run of runs) await b.get(discardUnlessPending(run));
  // What the user was given and threw away is theirs to lose.
  expectNothingLost(undone);
});
