import { strict as assert } from "node:assert";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Figure, interleave, ratio, spread, under } from "../figures.ts";
import { program } from "../product.ts";
import { ANSWER, type Row, type Setting } from "../setting.ts";
import { weighed } from "../timed.ts";

const BLOCK_MB = 10;
const STAND_IN = program("stand-in-codex.sh");

/** Finished commands, each on a line of about this size, with output that has to be unescaped as source code does. */
const writeBlock = (path: string, lineBytes: number): void => {
  const source = '  const name = lookUp("key", options); // one line of a file\n';
  const output = source.repeat(Math.round((lineBytes - 150) / (JSON.stringify(source).length - 2)));
  const item = { id: "item", type: "command_execution", command: "cat file.js", status: "completed", exit_code: 0 };
  const line = `${JSON.stringify({ type: "item.completed", item: { ...item, aggregated_output: output } })}\n`;
  writeFileSync(path, line.repeat(Math.ceil((BLOCK_MB * 1e6) / line.length)));
};

type Sample = { readonly ms: number; readonly mb: number };

const floods = ({ world, product }: Setting, lineBytes: number) => {
  const block = join(world.root, "block.jsonl");
  writeBlock(block, lineBytes);
  const through = async (megabytes: number, ...args: string[]): Promise<Sample> => {
    const { stdout, stderr, ms, mb } = await weighed(world, ...args, `do flood ${megabytes / BLOCK_MB} ${block}`);
    assert.equal(stdout, `${ANSWER}\n`);
    assert.doesNotMatch(stderr, /warning/i);
    return { ms, mb };
  };
  return {
    ours: (megabytes: number) => through(megabytes, product.cli, "run", "codex"),
    sdk: (megabytes: number) => through(megabytes, program("codex-sdk.mjs"), STAND_IN),
  };
};

const times = (samples: ReadonlyArray<Sample>): number[] => samples.map(({ ms }) => ms);
const sizes = (samples: ReadonlyArray<Sample>): number[] => samples.map(({ mb }) => mb);

const compare = (work: string, ours: ReadonlyArray<Sample>, sdk: ReadonlyArray<Sample>): ReadonlyArray<Figure> => [
  {
    work,
    ours: spread(times(ours)),
    beside: `Codex SDK ${spread(times(sdk))}`,
    ...ratio(times(ours), times(sdk), 1.4),
  },
  { work: "↳ peak resident", beside: `Codex SDK ${spread(sizes(sdk), "MB")}`, ...under(sizes(ours), 120, "MB") },
];

export const events: Row = {
  rounds: 7,
  codex: STAND_IN,
  measure: async (setting) => {
    const flood = floods(setting, 1000);
    const { ours, sdk } = await interleave(
      setting.rounds,
      { ours: () => flood.ours(200), sdk: () => flood.sdk(200) },
      1,
    );
    const { long } = await interleave(Math.floor(setting.rounds / 2), { long: () => flood.ours(2000) }, 0);
    return [
      ...compare("200 MB of 1 kB events", ours, sdk),
      ...(long.length === 0
        ? []
        : [
            {
              work: "2 GB of them",
              ours: spread(times(long)),
              beside: "our 200 MB",
              ...ratio(times(long), times(ours), 11),
            },
            { work: "↳ peak resident", ...under(sizes(long), 120, "MB") },
          ]),
    ];
  },
};

export const largeEvents: Row = {
  rounds: 7,
  codex: STAND_IN,
  measure: async (setting) => {
    const flood = floods(setting, 50_000);
    const { ours, sdk } = await interleave(
      setting.rounds,
      { ours: () => flood.ours(200), sdk: () => flood.sdk(200) },
      1,
    );
    return compare("200 MB of 50 kB events", ours, sdk);
  },
};
