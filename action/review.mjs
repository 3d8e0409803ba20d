// The Action's review step. It is plain JavaScript because the runner's own Node runs it.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, mkdtempSync, writeFileSync, writeSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const HOME = fileURLToPath(new URL("..", import.meta.url));
/** GitHub drops a summary of over 1 MiB, and a character takes up to three bytes. */
const MAX_SUMMARY_LENGTH = 340_000;
const FAILURES = new Map([
  [3, "A finding is at least as severe as fail-on."],
  [124, "An agent passed its deadline, so the review is incomplete."],
]);

const { env } = process;

/** @type {(name: string) => string} */
const input = (name) => env[`INPUT_${name}`]?.trim() ?? "";

/** @type {(name: string, value: string) => string[]} */
const flag = (name, value) => (value === "" ? [] : [`--${name}=${value}`]);

/** @type {(name: string, value: string | number) => void} */
const output = (name, value) => appendFileSync(env.GITHUB_OUTPUT, `${name}=${value}\n`);

/** @type {(message: string, status: number) => never} */
const fail = (message, status) => {
  writeSync(1, `::error::${message}\n`);
  process.exit(status);
};

/** @type {(reason: string, status: number) => never} */
const giveUp = (reason, status) => {
  output("status", "error");
  appendFileSync(env.GITHUB_STEP_SUMMARY, `## Review\n\n> [!WARNING]\n> **Not reviewed.** ${reason}\n`);
  fail(reason, status);
};

const cliEnv = {
  ...env,
  // Last, so that an agent which the workflow installed is used in place of the pinned one.
  PATH: [env.PATH, join(HOME, "test-fixtures/clis/node_modules/.bin")].join(delimiter),
  CODEX_API_KEY: input("OPENAI_API_KEY") || env.CODEX_API_KEY,
  ANTHROPIC_API_KEY: input("ANTHROPIC_API_KEY") || env.ANTHROPIC_API_KEY,
};

/**
 * The runner obeys log lines such as `::add-mask::`, and agents' words reach the log, so commands are off meanwhile.
 * @type {(args: string[], stdout?: "pipe" | 1) => { status: number, text: string }}
 */
const subagent = (args, stdout = "pipe") => {
  const token = randomUUID();
  writeSync(1, `::stop-commands::${token}\n`);
  const options = { env: cliEnv, stdio: ["ignore", stdout, 1], encoding: "utf8", maxBuffer: 2 ** 28 };
  const result = spawnSync(process.execPath, [join(HOME, "apps/cli/dist/main.js"), ...args], options);
  writeSync(1, `\n::${token}::\n`);
  return { status: result.status ?? 1, text: result.stdout ?? "" };
};

const pullRequestBase = env.GITHUB_BASE_REF && input("COMMIT") === "" ? `origin/${env.GITHUB_BASE_REF}` : "";
const change = [...flag("base", input("BASE") || pullRequestBase), ...flag("commit", input("COMMIT"))];
// A fresh checkout has no uncommitted work, so the command's own default would pass without a review.
if (change.length === 0) giveUp("This is not a pull request: set the input base or commit.", 2);
if (input("AGENTS").startsWith("-")) giveUp("The input agents must be a comma list of names.", 2);

/** @type {(name: string) => boolean} */
const isOn = (name) => {
  // Not trimmed, and in any case, as the condition of the comment step reads it.
  const value = env[`INPUT_${name.toUpperCase().replace("-", "_")}`]?.toLowerCase() || "false";
  if (value !== "true" && value !== "false") giveUp(`The input ${name} must be true or false.`, 2);
  return value === "true";
};
// The next step acts on `comment`. A wrong value is refused here, before any agent is paid for.
const [crossCheck] = ["cross-check", "comment"].map(isOn);

const paths = input("PATHS").match(/\S(.*\S)?/g) ?? [];
/** @type {(format: string) => string[]} */
const review = (format) => [
  "review",
  ...(input("AGENTS") === "" ? [] : [input("AGENTS").replace(/\s*,\s*/g, ",")]),
  ...change,
  ...["cwd", "focus", "fail-on", "timeout", "config"].flatMap((name) =>
    flag(name, input(name.toUpperCase().replace("-", "_"))),
  ),
  ...(crossCheck ? ["--cross-check"] : []),
  `--format=${format}`,
  ...(paths.length === 0 ? [] : ["--", ...paths]),
];

const { status, text: json } = subagent(review("json"));
const report = json.startsWith("{") ? JSON.parse(json) : {};
if (!Array.isArray(report.findings))
  giveUp("The review could not start. This step's log gives the cause.", status || 1);

// With no change there are no runs to show, and asking again starts no agent.
const group = report.runs[0]?.groupId;
/** @type {(format: string) => string[]} */
const again = (format) => (group === undefined ? review(format) : ["show", group, `--format=${format}`]);

const files = { json, markdown: subagent(again("markdown")).text, sarif: subagent(again("sarif")).text };
if (Object.values(files).includes("")) giveUp("The report could not be written. This step's log gives the cause.", 1);
const folder = mkdtempSync(join(env.RUNNER_TEMP, "subagent-review-"));
for (const [format, text] of Object.entries(files)) {
  const path = join(folder, `review.${format === "markdown" ? "md" : format}`);
  writeFileSync(path, text);
  output(`${format}-file`, path);
}
output("status", report.status);
output("findings", report.findings.length);

// At a line's end, because half a code span would turn its content into markup.
const cut = files.markdown.lastIndexOf("\n", MAX_SUMMARY_LENGTH) + 1;
const note =
  cut < files.markdown.length ? "_This summary is cut short. The output markdown-file has all of it._\n\n" : "";
appendFileSync(env.GITHUB_STEP_SUMMARY, note + files.markdown.slice(0, cut));
subagent(again("text"), 1);
if (status !== 0 && group === undefined) fail("Every change was left out, so nothing was reviewed.", status);
if (status !== 0) fail(FAILURES.get(status) ?? "An agent failed, so the review is incomplete.", status);
