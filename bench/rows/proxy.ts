import type { Outcome } from "@pi-cli-subagent/core";
import { type Figure, interleave, median, spread, whole } from "../figures.ts";
import { loadLibrary, program } from "../product.ts";
import { type Row, TASK } from "../setting.ts";
import { node } from "../timed.ts";

const LIMIT_MS = 30;

const compare = async (
  work: string,
  rounds: number,
  run: (agent: string) => Promise<Outcome | undefined>,
): Promise<Figure> => {
  const side = (agent: string) => async (): Promise<number> => {
    const before = performance.now();
    const outcome = await run(agent);
    const ms = performance.now() - before;
    const isRight = outcome?.status === "succeeded" && outcome.guards.network.length > 0 === (agent === "closed");
    if (!isRight) throw new Error(`This run does not count: ${JSON.stringify(outcome)}`);
    return ms;
  };
  const { closed, open } = await interleave(rounds, { closed: side("closed"), open: side("open") });
  const over = median(closed) - median(open);
  const target = { text: `< ${LIMIT_MS} ms`, isMet: over < LIMIT_MS };
  return { work, ours: spread(closed), beside: `without it ${spread(open)}`, result: `${whole(over)} ms more`, target };
};

/** What the network namespace, the bridge and the proxy add to a run. */
export const proxy: Row = {
  rounds: 31,
  measure: async ({ world, product, rounds }) => {
    world.write({ "~/.config/subagent/config.json": JSON.stringify({ plugins: [program("idle-plugin.mjs")] }) });
    world.env.IDLE_KEY = "made-up-key";
    const cold = await compare("A whole run behind the proxy", rounds, async (agent) => {
      const { stdout } = await node(world, product.cli, "run", agent, TASK, "--json");
      return JSON.parse(stdout);
    });
    const subagent = (await loadLibrary(product)).createSubagent({ env: world.env });
    const run = async (agent: string) => (await subagent.run({ agent, task: TASK, cwd: world.repo })).runs[0];
    return [cold, await compare("↳ in a warm host", rounds, run).finally(subagent.close)];
  },
};
