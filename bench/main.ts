// Measures the built product beside the vendors' SDKs and the bare CLIs. `docs/performance.md` has the method.
import { availableParallelism, cpus, loadavg, release } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { TABLE_HEAD, tableLine } from "./figures.ts";
import { buildProduct } from "./product.ts";
import { cancel } from "./rows/cancel.ts";
import { list, several, startUp, verify } from "./rows/commands.ts";
import { events, largeEvents } from "./rows/events.ts";
import { crowd, soak } from "./rows/host.ts";
import { warm } from "./rows/warm.ts";
import { claudeRun, codexRun, launcherRun } from "./rows/whole-run.ts";
import { measureRow, type Row } from "./setting.ts";

const ROWS: Readonly<Record<string, Row>> = {
  codex: codexRun,
  "codex-npm": launcherRun,
  claude: claudeRun,
  "warm-codex": warm("codex"),
  "warm-claude": warm("claude"),
  "start-up": startUp,
  events,
  "large-events": largeEvents,
  cancel,
  crowd,
  soak,
  list,
  several,
  verify,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string" }, cli: { type: "string" }, help: { type: "boolean", short: "h" } },
});
const isWrong = positionals.some((name) => !Object.hasOwn(ROWS, name)) || !/^[1-9]\d*$/.test(values.rounds ?? "1");
if (values.help || isWrong) {
  console.error(`Usage: npm run bench -- [ROW…] [--rounds N] [--cli MAIN_JS]\nRows: ${Object.keys(ROWS).join(", ")}`);
  process.exit(isWrong ? 2 : 0);
}
if (process.platform !== "linux") {
  console.error("The benchmark needs Linux, where every guard is on.");
  process.exit(2);
}

const load = (): string => (loadavg()[0] ?? 0).toFixed(1);
const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Linux ${release()}, Node ${process.versions.node}`;
console.log(`${machine}. Load average at the start: ${load()}.\n\n${TABLE_HEAD}`);

const product = buildProduct(resolve(values.cli ?? join(PROJECT_ROOT, "apps/cli/dist/main.js")));
for (const [name, row] of Object.entries(ROWS)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  try {
    for (const figure of await measureRow(row, product, Number(values.rounds ?? row.rounds)))
      console.log(tableLine(figure));
  } catch (error) {
    console.error(`The row ${name} could not be measured.`, error);
    process.exitCode = 1;
  }
}
