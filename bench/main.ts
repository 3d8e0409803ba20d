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
import { inLargeRepository, LARGE_ROWS, MERGED_FILES } from "./rows/large.ts";
import { proxy } from "./rows/proxy.ts";
import { warm } from "./rows/warm.ts";
import { claudeRun, codexRun, launcherRun } from "./rows/whole-run.ts";
import { measureRow, type Row } from "./setting.ts";

const ROWS: Readonly<Record<string, Row>> = {
  codex: codexRun,
  "codex-npm": launcherRun,
  claude: claudeRun,
  "warm-codex": warm("codex"),
  "warm-claude": warm("claude"),
  proxy,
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

const NAMES = [...Object.keys(ROWS), ...Object.keys(LARGE_ROWS)];
const USAGE = `Usage: npm run bench -- [ROW…] [--rounds N] [--files N]… [--cli MAIN_JS]
Rows: ${NAMES.join(", ")}
--files is the size of the repository for ${Object.keys(LARGE_ROWS).join(", ")}: ${MERGED_FILES} or more, by default 20000 and 200000.`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string" },
    files: { type: "string", multiple: true, default: ["20000", "200000"] },
    cli: { type: "string" },
    help: { type: "boolean", short: "h" },
  },
});
const isAtLeast = (least: number, typed: string): boolean => /^\d+$/.test(typed) && Number(typed) >= least;
const isWrong =
  positionals.some((name) => !NAMES.includes(name)) ||
  !isAtLeast(1, values.rounds ?? "1") ||
  !values.files.every((files) => isAtLeast(MERGED_FILES, files));
if (values.help || isWrong) {
  console.error(USAGE);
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
const chosen = positionals.length > 0 ? positionals : NAMES;
const rows = Object.entries(ROWS).filter(([name]) => chosen.includes(name));
const large = chosen.filter((name) => Object.hasOwn(LARGE_ROWS, name));
for (const files of large.length > 0 ? values.files : []) {
  rows.push([`${large.join(", ")} in ${files} files`, inLargeRepository(Number(files), large)]);
}
for (const [name, row] of rows) {
  try {
    for (const figure of await measureRow(row, product, Number(values.rounds ?? row.rounds)))
      console.log(tableLine(figure));
  } catch (error) {
    console.error(`The row ${name} could not be measured.`, error);
    process.exitCode = 1;
  }
}
