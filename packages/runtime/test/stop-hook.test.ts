import { join } from "node:path";
import { configure } from "@pi-cli-subagent/test-fixtures/cli";
import { PICKY_REVIEWER } from "@pi-cli-subagent/test-fixtures/hooks";
import { expect, it } from "vitest";
import { createSubagent } from "../src/index.ts";
import { runsWorld } from "./runs-support.ts";

const stopWorld = (settings = {}) => {
  const world = runsWorld({ ...PICKY_REVIEWER, ...settings });
  const call = ({ again = false, session = "one", event = {}, ...more } = {}) => ({
    hook: "stop",
    host: "claude",
    input: JSON.stringify({ session_id: session, stop_hook_active: again, cwd: world.repo, ...event }),
    ...more,
  });
  /** The host agent writes this, and stops. */
  const stop = (text, options) => {
    if (text) world.write({ "a.js": `${text}\n` });
    return world.subagent.hook(call(options));
  };
  return { ...world, call, stop };
};
const SILENT = { blocks: false, status: "skipped", message: null, reports: [] };
const letsGo = (message) => ({ blocks: false, status: "failed", message: expect.stringMatching(message) });

it("blocks at most twice for one prompt, and reviews no change twice", async () => {
  const { stop } = stopWorld();
  expect(await stop()).toMatchObject(SILENT);
  expect(await stop("bad 1")).toMatchObject({ blocks: true, feedback: expect.stringContaining("It says bad 1") });
  expect(await stop("bad 1", { again: true })).toMatchObject({ ...SILENT, message: expect.stringContaining("stand") });
  expect(await stop("bad 1", { session: "two" })).toMatchObject(SILENT);
  expect(await stop("bad 2", { again: true })).toMatchObject({ blocks: true });
  expect(await stop("bad 3", { again: true })).toMatchObject({
    blocks: false,
    status: "findings",
    feedback: null,
    message: expect.stringContaining("sent back twice"),
  });
  // The next prompt starts the count again, even if its first stop has nothing to review.
  expect(await stop("bad 3")).toMatchObject(SILENT);
  expect(await stop("bad 4", { again: true })).toMatchObject({ blocks: true });
});

it("hands back only serious findings, as a short quotation that they cannot close", async () => {
  const world = stopWorld();
  const files = Array.from({ length: 9 }, (_, at) => [`${at}.js`, `bad \`\`\` ${`word${at} `.repeat(400)}\n`]);
  world.write(Object.fromEntries(files));
  const { feedback } = await world.stop("minor");
  const [, , quoted] = /^(`{4,})json\n(.*)\n\1$/ms.exec(feedback);
  expect(quoted.split("\n").map((line) => JSON.parse(line).severity)).toEqual(["high", "high", "high"]);
  expect(feedback).toMatch(/9 findings.*material to judge.*6 more did not fit/s);
  expect(feedback.length).toBeLessThan(9000);
});

it("lets go when the review fails, and tries again unless it ran out of time", async () => {
  const { stop } = stopWorld();
  expect(await stop("crash")).toMatchObject(letsGo(/Out of quota/));
  expect(await stop("crash")).toMatchObject(letsGo(/Out of quota/));
  expect(await stop("hang", { timeout: "300ms" })).toMatchObject(letsGo(/deadline/));
  expect(await stop("hang")).toMatchObject(SILENT);
});

it("lets go when it cannot count its blocks", async () => {
  const world = stopWorld();
  world.write({ [join(world.state, "hooks")]: "not a folder" });
  expect(await world.stop("bad")).toMatchObject({ blocks: false, message: expect.stringMatching(/1 finding.*Cannot/) });
});

it("lets go on a wrong call, without another agent and with broken settings", async () => {
  const world = stopWorld();
  expect(await world.stop("bad", { input: "{" })).toMatchObject(letsGo(/not a stop event/));
  expect(await world.stop("bad", { agent: "codx" })).toMatchObject(letsGo(/Did you mean "codex"/));
  expect(await world.stop("bad", { failOn: "hihg" })).toMatchObject(letsGo(/Did you mean "high"/));
  expect(await world.stop("bad", { host: "stand-in" })).toMatchObject(letsGo(/other than stand-in is ready/));
  expect(await world.stop("bad", { cwd: world.tmp })).toMatchObject(letsGo(/inside a repository/));
  configure(world, { stopReview: { failOn: "hihg" } });
  expect(await world.stop("bad")).toMatchObject(letsGo(/"stopReview.failOn" cannot be "hihg"/));
});

it("does nothing inside our own runs, in plan mode, outside a repository, or in a project that turns it off", async () => {
  const world = stopWorld();
  expect(await world.stop("minor", { event: { permission_mode: "plan" } })).toMatchObject(SILENT);
  expect(await world.stop("minor", { event: { cwd: world.tmp } })).toMatchObject(SILENT);
  const inner = createSubagent({ env: { ...world.env, SUBAGENT_DEPTH: "1" } });
  expect(await inner.hook(world.call()).finally(inner.close)).toMatchObject(SILENT);
  const settings = { ...PICKY_REVIEWER, defaultAgents: ["codex"], stopReview: { agents: ["stand-in"], failOn: "low" } };
  configure(world, { ...settings, projects: { [world.repo]: { stopReview: false } } });
  expect(await world.stop()).toMatchObject(SILENT);
  configure(world, settings);
  expect(await world.stop()).toMatchObject({ blocks: true });
});
