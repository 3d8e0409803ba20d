import { recordBare } from "../bare.ts";
import { interleave, median, spread, whole } from "../figures.ts";
import { loadLibrary, type Vendor } from "../product.ts";
import { type Row, TASK } from "../setting.ts";
import { checkOutcome } from "../timed.ts";

const LIMIT_MS = 25;

/** The call that Pi's and MCP's `dispatch` tool makes, with its record. */
export const warm = (vendor: Vendor): Row => ({
  rounds: 31,
  measure: async (setting) => {
    const { world, product, rounds } = setting;
    const subagent = (await loadLibrary(product)).createSubagent({ env: world.env });
    const dispatch = async (): Promise<number> => {
      const before = performance.now();
      const { runs } = await subagent.run({ agent: vendor, task: TASK, cwd: world.repo });
      const ms = performance.now() - before;
      runs.forEach(checkOutcome);
      return ms;
    };
    const sides = { ours: dispatch, bare: await recordBare(setting, vendor) };
    const { ours, bare } = await interleave(rounds, sides).finally(subagent.close);
    const over = median(ours) - median(bare);
    return [
      {
        work: `A ${vendor} run in a warm host`,
        ours: spread(ours),
        beside: `bare CLI ${spread(bare)}`,
        result: `${whole(over)} ms more`,
        target: { text: `≤ ${LIMIT_MS} ms`, isMet: over <= LIMIT_MS },
      },
    ];
  },
});
