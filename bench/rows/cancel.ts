import { strict as assert } from "node:assert";
import { readdirSync, readlinkSync } from "node:fs";
import * as Result from "effect/Result";
import { interleave, under } from "../figures.ts";
import { loadLibrary, program } from "../product.ts";
import type { Row } from "../setting.ts";

const processesIn = (folder: string): ReadonlyArray<string> =>
  readdirSync("/proc").filter((pid) => Result.getOrNull(Result.try(() => readlinkSync(`/proc/${pid}/cwd`))) === folder);

/** The agent obeys TERM, and leaves two children, one in a session of its own. */
export const cancel: Row = {
  rounds: 21,
  codex: program("stand-in-codex.sh"),
  measure: async ({ world, product, rounds }) => {
    const subagent = (await loadLibrary(product)).createSubagent({ env: world.env });
    const cancelOne = async (): Promise<number> => {
      const stop = new AbortController();
      let [before, alive] = [0, 0];
      const onEvent = ({ type }: { readonly type: string }): void => {
        if (type !== "message") return;
        [alive, before] = [processesIn(world.repo).length, performance.now()];
        stop.abort();
      };
      const job = { agent: "codex", task: "do hang", cwd: world.repo };
      const { runs } = await subagent.run(job, { signal: stop.signal, onEvent });
      const ms = performance.now() - before;
      assert.deepEqual([runs[0]?.status, alive >= 3, processesIn(world.repo)], ["cancelled", true, []]);
      return ms;
    };
    const { ours } = await interleave(rounds, { ours: cancelOne }).finally(subagent.close);
    return [{ work: "Cancel, until the last process is gone and the outcome is stored", ...under(ours, 100) }];
  },
};
