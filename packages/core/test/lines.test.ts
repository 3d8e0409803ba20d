import { seeded } from "@pi-cli-subagent/test-fixtures/random";
import { standIn } from "@pi-cli-subagent/test-fixtures/stand-in";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { expect, it } from "vitest";
import { ActiveRun, queuedOutcome, splitLines } from "../src/internal.ts";
import { AgentOutput } from "../src/run/agent-output.ts";
import { judge } from "../src/run/judge.ts";

const chop = (bytes, { below }) => {
  const chunks = [];
  for (let start = 0; start < bytes.length; start += chunks.at(-1).length)
    chunks.push(bytes.subarray(start, start + below(12)));
  return chunks;
};
const linesOf = (chunks, limit) => Effect.runPromise(Stream.runCollect(splitLines(Stream.fromIterable(chunks), limit)));

it("splits on LF alone, and takes a last line without one", async () => {
  expect(await linesOf([Buffer.from("a\u2028b\rc\r\n\n \nd")])).toEqual(["a\u2028b\rc", "d"]);
});

it("gives the same lines for any bytes, however they are cut", async () => {
  for (let seed = 1; seed <= 300; seed++) {
    const random = seeded(seed);
    const bytes = Buffer.from(
      Array.from({ length: random.below(200) }, () =>
        random.pick([10, 13, 0, 32, 0xf0, 0x9f, 0x99, 0x82, random.below(256)]),
      ),
    );
    const expected = bytes
      .toString()
      .split("\n")
      .filter((line) => line.trim())
      .map((line) => line.replace(/\r$/, ""));
    expect(await linesOf(chop(bytes, random)), `seed ${seed}`).toEqual(expected);
  }
});

it("takes a line at the limit, and fails one byte later, after the lines before it", async () => {
  expect(await linesOf([Buffer.from("1234"), Buffer.from("5678\n")], 8)).toEqual(["12345678"]);
  const seen = [];
  const lines = splitLines(Stream.make(Buffer.from("ok\n1234"), Buffer.from("56789\nlater\n")), 8);
  const error = await Effect.runPromise(
    Effect.flip(Stream.runForEach(lines, (line) => Effect.sync(() => seen.push(line)))),
  );
  expect([seen, error.kind]).toEqual([["ok"], "output-limit"]);
});

const outcomeOf = Effect.fnUntraced(function* (chunks) {
  const run = new ActiveRun(queuedOutcome({ id: "id", groupId: "g", agent: "a", task: "t", cwd: "/" }, "read-only", 0));
  run.addSecrets(["secret🙂"]);
  const output = new AgentOutput(run);
  const { talk } = yield* standIn.plan({});
  const channel = { lines: splitLines(Stream.fromIterable(chunks)), send: () => Effect.void, end: Effect.void };
  yield* Stream.runForEachArray(talk(channel), (events) => output.record(events));
  yield* output.flush();
  return judge(run.outcome, output.evidence, { _tag: "Exited", exit: { code: 0, signal: null, stderr: "" } });
});

it("never lets chunk boundaries change an outcome", async () => {
  const statuses = new Set();
  for (let seed = 1; seed <= 200; seed++) {
    const random = seeded(seed);
    const text = () =>
      Array.from({ length: 4 }, () => random.pick(["é", "🙂", "\n", "\u2028", "secret🙂", "a"])).join("");
    const line = () =>
      random.pick([
        JSON.stringify({ type: "message", text: text() }),
        JSON.stringify({ type: "delta", text: text() }),
        JSON.stringify({ type: "notice", kind: "retry", message: text() }),
        JSON.stringify({
          type: "finished",
          failure: random.pick([null, { kind: "auth", message: text(), hint: null }]),
        }),
        text(),
      ]);
    const bytes = Buffer.from(Array.from({ length: 8 }, () => line() + random.pick(["\n", "\r\n"])).join(""));
    const whole = await Effect.runPromise(outcomeOf([bytes]));
    expect(await Effect.runPromise(outcomeOf(chop(bytes, random))), `seed ${seed}`).toEqual(whole);
    statuses.add(whole.failure ? "failed" : "succeeded");
  }
  expect(statuses).toEqual(new Set(["succeeded", "failed"]));
});
