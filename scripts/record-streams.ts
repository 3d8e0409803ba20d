// Records what a pinned CLI prints, against the scripted model, into test-fixtures/recorded/<agent>.
//   node scripts/record-streams.ts [AGENT [SCENARIO…]]
// The scenarios are in test-fixtures/src/recordings/<agent>.ts. It uses no login and no tokens.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { PROJECT_ROOT } from "../test-fixtures/src/make-world.ts";
import { record } from "../test-fixtures/src/record.ts";
import { type Recordings, recordedFolder } from "../test-fixtures/src/recording.ts";

const SCENARIOS = join(PROJECT_ROOT, "test-fixtures/src/recordings");

const choose = (what: string, wanted: ReadonlyArray<string>, known: ReadonlyArray<string>): ReadonlyArray<string> => {
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown === undefined) return wanted.length > 0 ? wanted : known;
  console.error(`There is no ${what} "${unknown}". There are: ${known.join(", ")}.`);
  process.exit(2);
};

const names = process.argv.slice(3);
const agents = readdirSync(SCENARIOS).map((file) => basename(file, ".ts"));
for (const agent of choose("agent", process.argv.slice(2, 3), agents)) {
  const { recordings }: { recordings: Recordings } = await import(pathToFileURL(join(SCENARIOS, `${agent}.ts`)).href);
  const chosen = choose("scenario", names, Object.keys(recordings.scenarios));
  const folder = recordedFolder(agent);
  mkdirSync(folder, { recursive: true });
  for (const [name, scenario] of Object.entries(recordings.scenarios)) {
    if (!chosen.includes(name)) continue;
    const { lines, exit, outcome } = await record(recordings, scenario);
    writeFileSync(join(folder, `${name}.jsonl`), lines.map((line) => `${line}\n`).join(""));
    const exitFile = join(folder, `${name}.exit.json`);
    if (exit) writeFileSync(exitFile, `${JSON.stringify(exit)}\n`);
    else rmSync(exitFile, { force: true });
    console.log(`${agent}/${name}: ${lines.length} lines, ${outcome.failure?.kind ?? outcome.status}`);
  }
}
