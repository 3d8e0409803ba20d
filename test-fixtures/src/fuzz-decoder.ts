import { type Adapter, AgentEvent, type Run } from "@pi-cli-subagent/core";
import * as Predicate from "effect/Predicate";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { type Random, seeded } from "./random.ts";
import type { Recording } from "./recording.ts";
import { replay } from "./replay.ts";

const ODD: ReadonlyArray<unknown> = [
  ...[null, undefined, true, 0, -1, 0.5, 1e308, [], [null], [[]], {}, { type: null }, { toString: 1, valueOf: 1 }],
  ...["", "__proto__", "constructor", "../..", "\u001b[2J", "\ud800", "x".repeat(5000)],
];

/** Replaces or removes one value, at any depth. */
const mutate = (value: unknown, random: Random, isRoot = false): unknown => {
  const keys = Predicate.isObjectOrArray(value) ? Object.keys(value) : [];
  if (!Predicate.isObjectOrArray(value) || keys.length === 0 || (!isRoot && random.below(4) === 0)) {
    return random.pick(ODD);
  }
  const chosen = random.pick(keys);
  const entries = Object.entries(value).map(([key, item]) => [key, key === chosen ? mutate(item, random) : item]);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
};

const damage = (lines: ReadonlyArray<string>, pool: ReadonlyArray<string>, random: Random): ReadonlyArray<string> => {
  const at = random.below(lines.length);
  const line = lines[at] ?? "{}";
  const reshaped = Result.try(() => JSON.stringify(mutate(JSON.parse(line), random, true)) ?? "null");
  const ways = [
    [],
    [line, line],
    [line.slice(0, 1 + random.below(line.length))],
    [random.pick(pool), line],
    [JSON.stringify(random.pick(ODD)) ?? "stray", line],
  ];
  return lines.toSpliced(at, 1, ...(ways[random.below(ways.length * 2)] ?? [Result.getOrElse(reshaped, () => line)]));
};

export interface FuzzOptions {
  readonly seed?: number;
  readonly rounds?: number;
  readonly run?: Partial<Run>;
  /** A further property of each damaged stream and its events. It throws where that does not hold. */
  readonly check?: (events: ReadonlyArray<AgentEvent>, lines: ReadonlyArray<string>) => void;
}

const decodeEvents = Schema.decodeUnknownSync(Schema.Array(AgentEvent));

/**
 * Damages recorded streams, the same way for the same seed, and rejects with the stream on which the adapter throws
 * or gives something that is no event. Resolves to the types of event that it saw.
 */
export const fuzzDecoder = async (
  adapter: Adapter,
  recordings: ReadonlyArray<Recording>,
  { seed = 1, rounds = 500, run, check }: FuzzOptions = {},
): Promise<ReadonlySet<AgentEvent["type"]>> => {
  const random = seeded(seed);
  const pool = recordings.flatMap(({ lines }) => lines);
  const seen = new Set<AgentEvent["type"]>();
  for (let round = 0; round < rounds; round++) {
    const recording = random.pick(recordings);
    let lines = recording.lines;
    for (let faults = 1 + random.below(4); faults > 0; faults--) lines = damage(lines, pool, random);
    try {
      const events = decodeEvents(await replay(adapter, { ...recording, lines }, run));
      check?.(events, lines);
      for (const { type } of events) seen.add(type);
    } catch (cause) {
      throw new Error(`Seed ${seed}, round ${round}, on this stream:\n${lines.join("\n")}`, { cause });
    }
  }
  return seen;
};
