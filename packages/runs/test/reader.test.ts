import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasEnded, Outcome } from "@pi-cli-subagent/core";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { type Random, seeded } from "@pi-cli-subagent/test-fixtures/random";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import { expect, it } from "vitest";
import { listRecords } from "../src/record/control.ts";
import { findEntries, listEntries } from "../src/record/entry.ts";
import { readEvents, readRecord } from "../src/record/read.ts";

const run = Effect.runPromise;
const sample = async () => {
  const store = join(testWorld(null).root, "runs");
  cpSync(join(PROJECT_ROOT, "test-fixtures/formats/1"), store, { recursive: true });
  return { store, entries: (await run(listEntries(store))).toReversed() };
};
const eventsOf = (entry) => Stream.runCollect(readEvents(entry, true));

const ODD = ["null", "true", "-1", "1e999", "1e20", '""', '"x"', "[]", "{}", '"+275760-09-13T00:00:00.000Z"'];
const VALUE = /(?<=:)("(\\.|[^"\\])*"|[\w.]+)/g;

/** `undefined` removes the file. */
const damage = (bytes: Buffer, { below, pick }: Random): Buffer | string | undefined => {
  const [at, text] = [below(bytes.length), bytes.toString()];
  const swapValue = () => {
    const { index, 0: old } = pick([...text.matchAll(VALUE)]);
    return text.slice(0, index) + pick(ODD) + text.slice(index + old.length);
  };
  return pick([
    () => undefined,
    () => pick(ODD),
    () => bytes.subarray(0, at),
    () => Buffer.from(bytes).fill(below(256), at, Math.min(bytes.length, at + 1 + below(40))),
    () => `${text}${"[".repeat(50_000)}${"]".repeat(50_000)}\n`,
    () => text.split("\n").reverse().join("\n"),
    swapValue,
    swapValue,
    swapValue,
  ])();
};

it.each([1, 2, 3, 4])("reads a damaged record as ended or as an error, and spares the rest: seed %i", async (seed) => {
  const { store, entries } = await sample();
  const random = seeded(seed);
  const whole = (await run(listRecords(store, "/", 10))).records;
  const seen = new Set();
  for (let round = 0; round < 100; round++) {
    const entry = random.pick(entries);
    const paths = readdirSync(entry.folder).flatMap((name) => (name.includes(".") ? join(entry.folder, name) : []));
    const originals = paths.map((path) => [path, readFileSync(path)] as const);
    for (const [path, bytes] of originals.filter(() => random.below(2) === 0)) {
      const damaged = damage(bytes, random);
      if (damaged === undefined) rmSync(path);
      else writeFileSync(path, damaged);
    }
    const { records, problems } = await run(listRecords(store, "/", 10));
    const isOther = (record) => record.entry.id !== entry.id;
    expect(records.filter(isOther)).toEqual(whole.filter(isOther));
    expect(records.length + problems.length).toBe(entries.length);
    for (const { message } of problems) expect(message).toContain(entry.id);
    for (const { outcome } of records) expect(Schema.is(Outcome)(outcome) && hasEnded(outcome)).toBe(true);
    const events = await run(Effect.result(eventsOf(entry)));
    if (problems.length === 0) expect(events.success.some(({ type }) => type === "outcome")).toBe(true);
    seen.add(problems.length);
    for (const [path, bytes] of originals) writeFileSync(path, bytes);
  }
  expect(seen).toEqual(new Set([0, 1]));
});

it("takes the outcome from the events when its own file is damaged", async () => {
  const [entry] = (await sample()).entries;
  const before = await run(readRecord(entry));
  writeFileSync(join(entry.folder, "outcome.json"), "");
  expect(await run(readRecord(entry))).toEqual(before);
  writeFileSync(join(entry.folder, "events.jsonl"), "");
  expect(await run(Effect.flip(readRecord(entry)))).toMatchObject({ reason: "corrupt" });
});

it("passes over the events and fields that a later release adds", async () => {
  const [entry] = (await sample()).entries;
  const read = () => run(Effect.all([readRecord(entry), eventsOf(entry)]));
  const before = await read();
  appendFileSync(join(entry.folder, "events.jsonl"), '{"at":"2030-01-01T00:00:00.000Z","type":"later"}\n');
  for (const path of ["request.json", "outcome.json"].map((name) => join(entry.folder, name)))
    writeFileSync(path, readFileSync(path, "utf8").replace("{", '{"later":1,'));
  expect(await read()).toEqual(before);
});

it("opens only the records that it lists or finds, and refuses an ambiguous prefix", async () => {
  const { store, entries } = await sample();
  for (let index = 0; index < 100; index++) mkdirSync(join(store, `20000101T000000000Z_z${index}z_g${index}g_0`));
  expect(await run(listRecords(store, "/", 5))).toMatchObject({ problems: [], total: 105 });
  expect((await run(listRecords(store, "/", 6))).problems).toHaveLength(1);
  expect(await run(findEntries(store, entries[0].groupId))).toEqual({ isGroup: true, entries: [entries[0]] });
  await expect(run(findEntries(store, "z1"))).rejects.toThrow('11 ids start with "z1"');
  await expect(run(findEntries(store, ""))).rejects.toThrow("There is no run");
});
