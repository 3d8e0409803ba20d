// A host that makes COUNT runs, and prints what it holds after the first fifth of them and after the last.
import { strict as assert } from "node:assert";
import { getEventListeners } from "node:events";
import { readdirSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { getHeapCodeStatistics } from "node:v8";

const [library, count] = process.argv.slice(2);
const subagent = (await import(pathToFileURL(library).href)).createSubagent();
const { signal } = new AbortController();

const makeRuns = async (runs) => {
  let left = runs;
  const lane = async () => {
    while (left > 0) {
      const answer = `answer-${left--}`;
      const [outcome] = (await subagent.run({ agent: "codex", task: `do say ${answer}` }, { signal })).runs;
      assert.deepEqual([outcome.failure, outcome.text], [null, answer]);
    }
  };
  await Promise.all([lane(), lane()]);
};

const holdings = async () => {
  // Weak references and their finalizers let go over several collections.
  for (let pass = 0; pass < 5; pass++) {
    await sleep(100);
    globalThis.gc();
  }
  const { heapUsed, external } = process.memoryUsage();
  // V8 goes on compiling for a thousand runs or so, and counts that code as heap.
  const code = getHeapCodeStatistics();
  const files = [homedir(), tmpdir(), "."].flatMap((folder) => readdirSync(folder, { recursive: true }));
  const own = process.eventNames().flatMap((name) => process.listeners(name));
  return {
    bytes: heapUsed + external - code.code_and_metadata_size - code.bytecode_and_metadata_size,
    descriptors: readdirSync("/proc/self/fd").length,
    listeners: own.length + getEventListeners(signal, "abort").length + process.getActiveResourcesInfo().length,
    // The records of runs and jobs are meant to stay.
    files: files.filter((path) => !/subagent\/(runs|jobs)\//.test(path)).length,
  };
};

await makeRuns(count / 5);
const early = await holdings();
await makeRuns(count - count / 5);
console.log(JSON.stringify([early, await holdings()]));
await subagent.close();
