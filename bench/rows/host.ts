import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { interleave, spread, under } from "../figures.ts";
import { program } from "../product.ts";
import type { Row } from "../setting.ts";
import { node, weighed } from "../timed.ts";

const STAND_IN = program("stand-in-codex.sh");

export const crowd: Row = {
  rounds: 5,
  codex: STAND_IN,
  measure: async ({ world, product, rounds }) => {
    const pipe = join(world.root, "meeting");
    execFileSync("mkfifo", [pipe]);
    const host = () => weighed(world, program("crowd.mjs"), product.library, "64", pipe);
    const { ours } = await interleave(rounds, { ours: host }, 1);
    const result = `all correct in ${spread(ours.map(({ ms }) => ms))}`;
    const sizes = ours.map(({ mb }) => mb);
    return [{ work: "64 runs at once in one host, peak resident", result, ...under(sizes, 200, "MB") }];
  },
};

type Holdings = Record<"bytes" | "descriptors" | "listeners" | "files", number>;

/** The noise between two readings of a heap that does not grow. */
const SLACK_BYTES = 250_000;

export const soak: Row = {
  rounds: 1,
  codex: STAND_IN,
  measure: async ({ world, product }) => {
    const { stdout } = await node(world, "--expose-gc", program("soak.mjs"), product.library, "1000");
    const [early, late]: [Holdings, Holdings] = JSON.parse(stdout);
    const counts = ["descriptors", "listeners", "files"] as const;
    const show = (held: Holdings): string =>
      [`${(held.bytes / 1e6).toFixed(1)} MB of data`, ...counts.map((name) => `${held[name]} ${name}`)].join(", ");
    const isMet = late.bytes < early.bytes + SLACK_BYTES && counts.every((name) => late[name] <= early[name]);
    const target = { text: "no growth", isMet };
    return [{ work: "After 1,000 runs in one host", ours: show(late), beside: `after 200: ${show(early)}`, target }];
  },
};
