// Usage: node packages/review/test/memory/measure.ts FINDINGS.jsonl
// Each line is one pull request: { source, findings: [{ reviewer, file, line, title, detail, defect }] }. Findings with
// the same `defect` describe one defect, and `null` is unknown. `file` and `line` may be `null`.
import { readFileSync } from "node:fs";
import { matchDismissals } from "../../src/memory/dismissal.ts";
import { matchFindings } from "../../src/memory/same-defect.ts";
import type { Finding } from "../../src/report.ts";

interface Labelled extends Pick<Finding, "line" | "title" | "detail"> {
  readonly file: string | null;
  readonly defect: string | null;
}

type Pair = readonly [Finding, Finding];

/** Two defects further apart are never confused by a dismissal, and counting them would flatter it. */
const NEAR = 2;

/** With no place, all are put on one line. The data has no source, so each line is one without words. */
const toFinding = ({ file, line, title, detail }: Labelled): Finding => ({
  file: file ?? "file",
  line: line ?? 1,
  severity: "high",
  title,
  detail,
  agents: ["reviewer"],
  wordings: [],
  flag: null,
  excerpt: { startLine: line ?? 1, lines: ["-".repeat(line ?? 1)] },
});

/** Each pair is judged alone: the first was dismissed, and the next review raises only the second. */
export const isHidden = ([first, second]: Pair): boolean =>
  matchDismissals([{ id: "first", reason: null, finding: first, line: first.line }], [{ ...second, id: "second" }])
    .size > 0;

const isOpen = ([first, second]: Pair): boolean => matchFindings([first], [second]).length > 0;

const pairsOf = (requests: ReadonlyArray<ReadonlyArray<Labelled>>): Record<"same" | "different", Pair[]> => {
  const [same, different]: [Pair[], Pair[]] = [[], []];
  for (const findings of requests.map((all) => all.filter(({ defect }) => defect !== null))) {
    for (const [at, a] of findings.entries()) {
      for (const b of findings.slice(at + 1)) {
        const isNear = a.file === b.file && Math.abs((a.line ?? 0) - (b.line ?? 0)) <= NEAR;
        if (a.defect === b.defect) same.push([toFinding(a), toFinding(b)]);
        else if (isNear) different.push([toFinding(a), toFinding(b)]);
      }
    }
  }
  return { same, different };
};

const share = (pairs: ReadonlyArray<Pair>, holds: (pair: Pair) => boolean): string => {
  const { length } = pairs.filter(holds);
  return `${length} of ${pairs.length} (${((100 * length) / (pairs.length || 1)).toFixed(1)}%)`;
};

if (import.meta.main) {
  const [path] = process.argv.slice(2);
  if (path === undefined) throw new Error("Give the path of the labelled findings.");
  const lines = readFileSync(path, "utf8").trim().split("\n");
  const requests: Array<{ source: string; findings: Labelled[] }> = lines.map((line) => JSON.parse(line));
  for (const source of new Set(requests.map((request) => request.source))) {
    const own = requests.filter((request) => request.source === source).map(({ findings }) => findings);
    // Every second pull request is held out.
    for (const [part, name] of ["tuning", "held out"].entries()) {
      const { same, different } = pairsOf(own.filter((_, at) => at % 2 === part));
      console.log(`${source}, ${name}`);
      console.log(`  one defect:  shown again ${share(same, (pair) => !isHidden(pair))}; open ${share(same, isOpen)}`);
      console.log(`  two defects: hidden ${share(different, isHidden)}; open ${share(different, isOpen)}`);
    }
  }
}
