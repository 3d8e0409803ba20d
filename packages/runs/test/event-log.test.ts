import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";
import { EventLog } from "../src/record/event-log.ts";

const MiB = 1024 * 1024;
/** One MiB, in characters of two bytes. */
const TEXT = "é".repeat(MiB / 2);
const OUTCOME = { type: "outcome", outcome: { text: TEXT } };

const stored = (events) => {
  const path = join(testWorld(null).root, "events.jsonl");
  const log = new EventLog(path);
  for (const event of [...events, OUTCOME]) log.append({ runId: "r", at: "2026-01-01T00:00:00.000Z", ...event });
  log.close();
  const lines = readFileSync(path, "utf8").trimEnd().split("\n");
  expect(JSON.parse(lines.at(-1)).outcome.text === TEXT).toBe(true);
  expect(statSync(path).size - Buffer.byteLength(lines.at(-1))).toBeLessThanOrEqual(64 * MiB);
  return lines.slice(0, -1).map((line) => JSON.parse(line.replace(TEXT, "whole")));
};

it("cuts tool output near 64 MiB with a marker, and keeps the events around it", () => {
  const events = stored([...Array(70).fill({ type: "tool", output: TEXT }), { type: "message", text: TEXT }]);
  expect(events.map(({ output, text }) => output ?? text)).toEqual([
    ...Array(55).fill("whole"),
    ...Array(15).fill(expect.stringMatching(/^\[cut: .*64 MiB/)),
    "whole",
  ]);
});

it("stores a notice and then only the outcome, once other events reach 64 MiB", () => {
  const events = stored(Array(70).fill({ type: "message", text: TEXT }));
  expect(events.map(({ text, kind }) => text ?? kind)).toEqual([...Array(63).fill("whole"), "events-cut"]);
});
