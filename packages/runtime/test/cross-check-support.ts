import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { type RunsWorld, runsWorld } from "./runs-support.ts";

/** `add` is broken by the change, and `half` is not. Both need the installed dependency. */
const source = (sign: string): string =>
  `require("dep");\nexports.add = (a, b) => a ${sign} b;\n${"\n".repeat(30)}exports.half = (a) => a / 2;\n`;

export const SHOWS_ADD = `node -e 'const sum = require("./sum.js").add(2, 1); console.log("got", sum); process.exit(+(sum !== 3))'`;
export const MENDS_ADD = `--- a/sum.js\n+++ b/sum.js\n@@ -1,3 +1,3 @@\n require("dep");\n-exports.add = (a, b) => a - b;\n+exports.add = (a, b) => a + b;\n \n`;

export const ADD = { file: "sum.js", line: 2, severity: "high", title: "add", detail: "It subtracts." };
export const HALF = { file: "sum.js", line: 33, severity: "critical", title: "half", detail: "It doubles." };

/** A repository with that change uncommitted, and two stand-ins named `one` and `two`. */
export const changedWorld = (settings: Record<string, unknown> = {}): RunsWorld => {
  const agent = (NAME: string) => ({ adapter: "stand-in", env: { NAME } });
  const committed = { "sum.js": source("+"), ".gitignore": "node_modules\n" };
  const world = runsWorld({ agents: { one: agent("one"), two: agent("two") }, ...settings }, committed);
  world.write({ "sum.js": source("-"), "node_modules/dep/index.js": "" });
  return world;
};

/**
 * The stand-ins' script, which travels as the focus. Each raises its own findings. As an examiner it runs `before`,
 * and then gives the opinions that go with its findings' titles.
 */
export const playing = (
  raised: Record<string, ReadonlyArray<object>>,
  opinions: Record<string, object>,
  before = "",
): string =>
  script(`const asked = prompt.match(/^{"id".*/gm)?.map((line) => JSON.parse(line));
    await usage({ inputTokens: 100 });
    if (!asked) return done(JSON.stringify({ summary: "", findings: ${JSON.stringify(raised)}[process.env.NAME] ?? [] }));
    const opinions = ${JSON.stringify(opinions)};
    ${before};
    const opinionOf = ({ id, title }) => (opinions[title] ? [{ id, verdict: "confirmed", reason: "Seen.", ...opinions[title] }] : []);
    await done("Here:\\n~~~json\\n" + JSON.stringify({ verdicts: asked.flatMap(opinionOf) }) + "\\n~~~");`);
