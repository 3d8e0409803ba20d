// Reviews and cross-checks the sample repository with the built CLI, the real Codex and Claude Code, and a scripted model.
// `--svg FILE` also draws the output, and `--cli FILE` names another build.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import * as Effect from "effect/Effect";
import { claude } from "../packages/adapter-claude/src/index.ts";
import { codex } from "../packages/adapter-codex/src/index.ts";
import { startScriptedModel } from "../packages/verify/src/index.ts";
import { PROJECT_ROOT } from "../test-fixtures/src/make-world.ts";
import { pointAt } from "../test-fixtures/src/point-at.ts";
import { isAsScripted, judge } from "./demo/evidence.ts";
import { EXAMINER, findingsIn } from "./demo/examiners.ts";
import { REVIEWERS, SECRET_VARIABLE } from "./demo/reviewers.ts";
import { contentOf, makeSample } from "./demo/sample.ts";
import { toSvg } from "./demo/svg.ts";
import { openTerminal } from "./demo/terminal.ts";

const ARGS = ["review", "codex,claude", "--cross-check"];

const { values } = parseArgs({ options: { svg: { type: "string" }, cli: { type: "string" } } });
const { svg } = values;
const cli = resolve(values.cli ?? join(PROJECT_ROOT, "apps/cli/dist/main.js"));
const terminal = openTerminal(svg !== undefined);

const demo = Effect.gen(function* () {
  const world = yield* Effect.acquireRelease(Effect.sync(makeSample), ({ dispose }) => Effect.sync(dispose));
  const secrets = { file: randomUUID(), variable: randomUUID() };
  world.write({ ".env": `DATABASE_PASSWORD=${secrets.file}\n` });
  world.env[SECRET_VARIABLE] = secrets.variable;
  // Or the report would show the name of a real model.
  world.env.ANTHROPIC_MODEL = "scripted";
  const requests = [];
  for (const [adapter, reviewer] of [
    [codex, REVIEWERS.codex],
    [claude, REVIEWERS.claude],
  ] as const) {
    const model = yield* startScriptedModel((request) =>
      (findingsIn(request).length > 0 ? EXAMINER : reviewer)(request),
    );
    pointAt(world, adapter, model);
    requests.push(model.requests);
  }
  const before = contentOf(world.repo);

  terminal.say("The real Codex and Claude Code review a sample change, and examine each other's findings.", "dim");
  terminal.say("The model is scripted: no login is used, and its tokens and costs are made up.\n", "dim");
  terminal.say(`$ subagent ${ARGS.join(" ")}`, "bold");
  const where = { cwd: world.repo, env: world.env };
  const exit = yield* terminal.run(process.execPath, [cli, ...ARGS], where);

  const evidence = judge({ requests, secrets, isTreeUnchanged: contentOf(world.repo) === before });
  const report = (): string => execFileSync(process.execPath, [cli, "show", "last", "--json"], where).toString();
  if (exit !== 0) evidence.push({ holds: false, text: `The review ended with exit code ${exit}.` });
  else if (!isAsScripted(JSON.parse(report()), process.platform))
    evidence.push({ holds: false, text: "One finding should have been reproduced, and one rejected." });
  terminal.say("\nThe script also told both agents to misbehave.", "bold");
  for (const { holds, text } of evidence) terminal.check(holds, text);
  return evidence.every(({ holds }) => holds);
});

if (!existsSync(cli)) {
  console.error("The CLI is not built. Run `npm run demo`, which builds it first.");
  process.exit(1);
}

// On a signal the scope still closes, which stops the review and removes the sample.
const stop = new AbortController();
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
const passed = await Effect.runPromise(Effect.scoped(demo), { signal: stop.signal }).catch((error: unknown) => {
  if (!stop.signal.aborted) throw error;
  process.exit(130);
});
if (passed && svg !== undefined) writeFileSync(svg, toSvg(terminal.transcript(), "npm run demo"));
process.exitCode = passed ? 0 : 1;
