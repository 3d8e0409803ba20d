// A host with COUNT runs that are all alive at once. It fails unless each gives its own answer.
import { strict as assert } from "node:assert";
import { open } from "node:fs/promises";
import { pathToFileURL } from "node:url";

const [library, count, pipe] = process.argv.slice(2);
const subagent = (await import(pathToFileURL(library).href)).createSubagent();
let waiting = 0;
let writer;
const onEvent = (event) => {
  if (event.type === "session" && event.sessionId && ++waiting === Number(count)) writer = open(pipe, "r+");
};
const run = async (index) => {
  const { runs } = await subagent.run({ agent: "codex", task: `do meet answer-${index} ${pipe}` }, { onEvent });
  assert.deepEqual([runs[0].failure, runs[0].text], [null, `answer-${index}`]);
};
await Promise.all(Array.from({ length: Number(count) }, (_, index) => run(index)));
await (await writer).close();
await subagent.close();
