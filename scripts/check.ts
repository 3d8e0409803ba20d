// `npm run check [-- NAME… --update]`: everything that CI checks without running the product.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import * as NodeRuntime from "@effect/platform-node/NodeRuntime";
import * as NodeServices from "@effect/platform-node/NodeServices";
import * as Console from "effect/Console";
import * as Effect from "effect/Effect";
import { FileSystem } from "effect/FileSystem";
import { apiReport, reportProblems } from "./check/api-report.ts";
import { cycleProblems } from "./check/cycles.ts";
import { generatedTables } from "./check/doc-tables.ts";
import { fillTables, tableProblems } from "./check/fill-tables.ts";
import { importProblems } from "./check/imports.ts";
import { linkProblems } from "./check/links.ts";
import { lockfileProblems } from "./check/lockfile.ts";
import { find, LIBRARIES, ROOT, read } from "./packages.ts";
import { buildLibraries, Failed, pack, tool } from "./workspace.ts";

const { values, positionals } = parseArgs({ options: { update: { type: "boolean" } }, allowPositionals: true });

const expectNone = (problems: ReadonlyArray<string>): Effect.Effect<void, Failed> =>
  problems.length === 0 ? Effect.void : Effect.fail(new Failed({ message: problems.join("\n") }));

const imports = Effect.suspend(() => {
  const sources = find("{packages,apps}/*/src/**/*.ts").map((path) => ({ path, text: read(path) }));
  return expectNone([...sources.flatMap(importProblems), ...cycleProblems(sources)]);
});

const api = Effect.gen(function* () {
  yield* buildLibraries;
  const problems: string[] = [];
  for (const { folder } of LIBRARIES) {
    const path = `api/${basename(folder)}.md`;
    const files = Object.fromEntries(find(`${folder}/dist/*.d.ts`).map((file) => [file, read(file)]));
    const current = apiReport(basename(folder), files);
    if (values.update) yield* (yield* FileSystem).writeFileString(join(ROOT, path), current);
    problems.push(...reportProblems(path, existsSync(join(ROOT, path)) ? read(path) : "", current));
  }
  yield* expectNone(problems);
});

const docs = Effect.gen(function* () {
  const problems: string[] = [];
  for (const [path, tables] of Object.entries(generatedTables())) {
    if (values.update) {
      yield* (yield* FileSystem).writeFileString(join(ROOT, path), fillTables(read(path), tables));
      yield* tool("biome", "format", "--write", path);
    }
    problems.push(...tableProblems(path, read(path), tables));
  }
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const files = execFileSync("git", listing, { cwd: ROOT, encoding: "utf8" })
    .split("\0")
    .filter((path) => path !== "" && existsSync(join(ROOT, path)));
  yield* expectNone([...problems, ...linkProblems(files, read)]);
});

const packages = Effect.gen(function* () {
  const files = yield* FileSystem;
  const folder = yield* files.makeTempDirectoryScoped();
  yield* buildLibraries;
  yield* pack(folder);
  for (const name of yield* files.readDirectory(folder)) {
    yield* tool("publint", "--strict", join(folder, name));
    // The product is a command, with nothing to import.
    if (/^pi-cli-subagent-\d/.test(name)) continue;
    const attw = [join(folder, name), "--profile=esm-only", "--no-definitely-typed"];
    // It lists what the profile ignores too, which is worth reading only after a failure.
    yield* Effect.catch(tool("attw", ...attw, "--quiet"), () => tool("attw", ...attw));
  }
}).pipe(Effect.scoped);

const CHECKS: Readonly<Record<string, Effect.Effect<void, Error, NodeServices.NodeServices>>> = {
  lint: values.update ? tool("biome", "check", "--error-on-warnings", "--write") : tool("turbo", "run", "lint"),
  types: tool("turbo", "run", "types"),
  imports,
  specs: tool("openspec", "validate", "--all", "--strict", "--no-interactive"),
  lockfile: Effect.suspend(() => expectNone(lockfileProblems(read("pnpm-lock.yaml")))),
  docs,
  api,
  packages,
};

const main = Effect.gen(function* () {
  const failed: string[] = [];
  for (const name of positionals.length > 0 ? positionals : Object.keys(CHECKS)) {
    yield* Console.log(`\n== ${name}`);
    const check = CHECKS[name] ?? expectNone([`No such check. There are: ${Object.keys(CHECKS).join(", ")}.`]);
    yield* Effect.catch(check, ({ message }) => {
      failed.push(name);
      return Console.error(message);
    });
  }
  yield* Console.log(failed.length === 0 ? "\nEvery check holds." : `\nThese checks failed: ${failed.join(", ")}.`);
  if (failed.length > 0) process.exitCode = 1;
});

NodeRuntime.runMain(Effect.provide(main, NodeServices.layer));
