// Measures the built product beside the vendors' SDKs and the bare CLIs. `docs/performance.md` has the method.
import { availableParallelism, cpus, loadavg, release } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf, oneLine } from "@pi-cli-subagent/system";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { type Figure, tableHead, tableLine } from "./figures.ts";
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
import { takeTurns } from "./turns.ts";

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
const USAGE = `Usage: npm run bench -- [ROW…] [--rounds N] [--files N]… [--cli MAIN_JS] [--against CHECKOUT]
Rows: ${NAMES.join(", ")}
--files is the size of the repository for ${Object.keys(LARGE_ROWS).join(", ")}: ${MERGED_FILES} or more, by default 20000 and 200000.
--against measures another built checkout too, in turns with this one. Unless told otherwise, it takes half the rounds and leaves out those rows.`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string" },
    files: { type: "string", multiple: true, default: ["20000", "200000"] },
    cli: { type: "string" },
    against: { type: "string" },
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

/** An older checkout may lack what a row measures, which is no fault of this one. */
const cellOf = (row: PromiseSettledResult<ReadonlyArray<Figure>>, at: number): string =>
  row.status === "fulfilled"
    ? [row.value[at]?.ours, row.value[at]?.result].filter(Boolean).join(", ")
    : `not measured: ${oneLine(messageOf(row.reason), 200)}`;

const load = (): string => (loadavg()[0] ?? 0).toFixed(1);
const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Linux ${release()}, Node ${process.versions.node}`;
const others = values.against === undefined ? [] : [resolve(values.against)];
console.log(`${machine}. Load average at the start: ${load()}.\n\n${tableHead(...others)}`);

const products = [
  buildProduct(PROJECT_ROOT, values.cli && resolve(values.cli)),
  ...others.map((other) => buildProduct(other)),
];
const chosen = positionals.length > 0 ? positionals : others.length > 0 ? Object.keys(ROWS) : NAMES;
const rows = Object.entries(ROWS).filter(([name]) => chosen.includes(name));
const large = chosen.filter((name) => Object.hasOwn(LARGE_ROWS, name));
for (const files of large.length > 0 ? values.files : []) {
  rows.push([`${large.join(", ")} in ${files} files`, inLargeRepository(Number(files), large)]);
}
for (const [name, row] of rows) {
  const rounds = Number(values.rounds ?? Math.max(1, Math.floor(row.rounds / products.length)));
  const [ours, ...theirs] = await takeTurns(products.map((product) => () => measureRow(row, product, rounds)));
  if (ours?.status !== "fulfilled") {
    console.error(`The row ${name} could not be measured.`, ours?.reason);
    process.exitCode = 1;
    continue;
  }
  for (const [at, figure] of ours.value.entries())
    console.log(tableLine(figure, ...theirs.map((other) => cellOf(other, at))));
}
