import { readFileSync } from "node:fs";
import { type Claim, mergeClaims } from "../../src/findings/merge.ts";

const LINE = 50;

/** Lines of source, each with its defects, each with its wordings. */
export const readSites = (name: string): Claim[][][] =>
  readFileSync(new URL(`${name}.txt`, import.meta.url), "utf8")
    .split(/^@ /m)
    .slice(1)
    .map((site, index) => {
      const [code = "", ...rest] = site.trim().split("\n");
      return rest
        .join("\n")
        .split("\n\n")
        .map((defect) =>
          defect.split("\n").map((row, agent): Claim => {
            const [offset, title = "", detail = ""] = row.split(" | ");
            const line = LINE + Number(offset);
            const lines = [-2, -1, 0, 1, 2].map((step) => (line + step === LINE ? code : ""));
            const place = { file: `site-${index}`, line, flag: null, excerpt: { startLine: line - 2, lines } };
            return { agent: `agent-${agent}`, severity: "high", title, detail, ...place };
          }),
        );
    });

/** Each pair is judged alone, as if two reviewers had each raised one finding. Different defects go on one line. */
export const measure = (name: string) => {
  const [same, different]: [Claim[][], Claim[][]] = [[], []];
  for (const site of readSites(name)) {
    const all = site.flatMap((wordings, defect) => wordings.map((claim) => ({ claim, defect })));
    for (const [at, a] of all.entries()) {
      for (const b of all.slice(at + 1)) {
        const other = { ...b.claim, agent: "other" };
        if (a.defect === b.defect) same.push([a.claim, other]);
        else different.push([a.claim, { ...other, line: a.claim.line, excerpt: a.claim.excerpt }]);
      }
    }
  }
  const merges = (pair: Claim[]): boolean => mergeClaims(pair).length === 1;
  return {
    together: measureTogether(name),
    same,
    different,
    merged: same.filter(merges),
    wronglyMerged: different.filter(merges),
  };
};

/** Both reviewers raise every defect, so each wording can go to its best match. */
const measureTogether = (name: string) => {
  const defects = readSites(name).flat();
  const merged = mergeClaims(defects.flat()).filter(({ agents }) => agents.length > 1);
  const right = merged.filter(({ wordings }) =>
    defects.some((defect) => wordings.every(({ title }) => defect.some((claim) => claim.title === title))),
  );
  return { right: right.length, wrong: merged.length - right.length };
};

if (import.meta.main) {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : ["tuning", "held-out"]) {
    const { same, different, merged, wronglyMerged, together } = measure(name);
    console.log(
      `${name}: merged ${merged.length} of ${same.length} pairs about one defect, ` +
        `and ${wronglyMerged.length} of ${different.length} pairs about two; ` +
        `all at once, ${together.right} right merges and ${together.wrong} wrong`,
    );
  }
}
