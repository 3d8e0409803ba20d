import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import type { SubagentClient } from "../src/index.ts";
import { type RunsWorld, runsWorld } from "./runs-support.ts";

export const ADD = { file: "sum.js", line: 1, severity: "high", title: "add subtracts", detail: "It must add." };
export const MEND = "sed -i 's/a - b/a + b/' sum.js";
const SHOWS_ADD = `node -e 'process.exit(+(require("./sum.js").add(2, 1) !== 3))'`;
/** Passes when there is no test left, as many runners do. */
export const CHECK = 'for file in test/*.js; do [ ! -e "$file" ] || node "$file" || exit 1; done';

/** A repository whose uncommitted change breaks `add`, which its test shows. */
export const brokenWorld = (settings: Record<string, unknown> = {}): RunsWorld => {
  const world = runsWorld(settings, {
    "sum.js": "exports.add = (a, b) => a + b;\n",
    "test/sum.js": 'require("assert").equal(require("../sum.js").add(2, 1), 3, "the sum is off");\n',
    "REVIEW.md": "The first rules.\n",
  });
  world.write({ "sum.js": "exports.add = (a, b) => a - b; // new\n" });
  return world;
};

/** What the stand-in does in each role, as JavaScript. `isBroken` says whether `add` is. */
export interface Roles {
  /** Gives the findings. Default: `ADD` while it holds. */
  readonly review?: string;
  /** A shell command. Default: `MEND`. */
  readonly fix?: string;
  /** Runs first, in any role. */
  readonly before?: string;
}

/** It travels as the focus. An examiner confirms each finding with `SHOWS_ADD`. */
export const playing = ({ review = "isBroken ? [ADD] : []", fix = MEND, before = "" }: Roles = {}): string =>
  script(`const ADD = ${JSON.stringify(ADD)};
    const isBroken = sh("cat sum.js").includes("a - b");
    const own = prompt.slice(0, prompt.indexOf("# Focus")) + prompt.slice(prompt.lastIndexOf("</scr" + "ipt>"));
    const [isFixer, isAgain] = [own.includes("worktree of your own"), own.includes("What that agent answered")];
    await usage({ inputTokens: 100, costUsd: 0.1 });
    ${before};
    if (isFixer) return sh(${JSON.stringify(fix)}), done("Finding one is wrong, I say.");
    if (own.includes("The findings to examine")) {
      const verdicts = own.match(/^{"id".*/gm).map((line) => ({ id: JSON.parse(line).id, verdict: "confirmed", reason: "Seen.", script: ${JSON.stringify(SHOWS_ADD)} }));
      return done(JSON.stringify({ verdicts }));
    }
    await done(JSON.stringify({ summary: "", findings: ${review} }));`);

type FixCall = Parameters<SubagentClient["fix"]>[0];

export const fixCall = (world: RunsWorld, roles?: Roles, call: Partial<FixCall> = {}): FixCall => ({
  agent: "stand-in",
  reviewers: "stand-in",
  cwd: world.repo,
  focus: playing(roles),
  ...call,
});
