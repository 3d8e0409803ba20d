// The fault-injection run, for as long as you like: npm run faults -- [--seed N] [--rounds N] [--jobs N] [--cli FILE]
import { parseArgs } from "node:util";
import { built, setup } from "../test-fixtures/src/builds.ts";
import { playRound } from "../test-fixtures/src/faults/index.ts";

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: String(Date.now() % 1_000_000) },
    rounds: { type: "string", default: "200" },
    jobs: { type: "string", default: "2" },
    cli: { type: "string" },
  },
});
const count = (name: "seed" | "rounds" | "jobs"): number => {
  if (/^[1-9]\d*$/.test(values[name])) return Number(values[name]);
  console.error(`--${name} takes a whole number above zero.`);
  return process.exit(2);
};
const [first, rounds, jobs] = [count("seed"), count("rounds"), count("jobs")];

process.once("exit", setup());
const cli = values.cli ?? built("cli");
const tally = new Map<string, number>();
let [started, played, failed, isStopping] = [0, 0, 0, false];
// The rounds under way still end, and clean up after themselves.
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => {
    isStopping = true;
  });
}

console.log(`Seeds ${first} to ${first + rounds - 1}.`);
const work = async (): Promise<void> => {
  while (started < rounds && !isStopping) {
    const { endings, report } = await playRound(cli, first + started++);
    // A Ctrl-C reaches the round's processes too, which its scenario did not plan.
    if (isStopping) return;
    played++;
    for (const ending of endings) tally.set(ending, (tally.get(ending) ?? 0) + 1);
    if (report === undefined) continue;
    failed++;
    console.log(`${report}\n`);
  }
};
await Promise.all(Array.from({ length: jobs }, work));
console.log(
  [...tally]
    .map(([ending, times]) => `${ending}: ${times}`)
    .sort()
    .join(", "),
);
console.log(`${failed} of ${played} rounds failed.`);
process.exitCode = failed > 0 ? 1 : 0;
