// `npm run check [-- NAME… --update]`: everything that CI checks without running the product.
import { globSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { parseArgs } from "node:util";
import * as NodeRuntime from "@effect/platform-node/NodeRuntime";
import * as NodeServices from "@effect/platform-node/NodeServices";
import * as Console from "effect/Console";
import * as Effect from "effect/Effect";
import { FileSystem } from "effect/FileSystem";
import { apiReport, reportProblems } from "./check/api-report.ts";
import { importProblems } from "./check/imports.ts";
import { lockfileProblems } from "./check/lockfile.ts";
import { ROOT } from "./packages.ts";
import { buildLibraries, Failed, pack, tool } from "./workspace.ts";

const { values, positionals } = parseArgs({ options: { update: { type: "boolean" } }, allowPositionals: true });

const find = (pattern: string): string[] => globSync(pattern, { cwd: ROOT }).map((path) => path.replaceAll(sep, "/"));
const read = (path: string) => Effect.flatMap(FileSystem, (files) => files.readFileString(join(ROOT, path)));
const expectNone = (problems: ReadonlyArray<string>): Effect.Effect<void, Failed> =>
  problems.length === 0 ? Effect.void : Effect.fail(new Failed({ message: problems.join("\n") }));

const imports = Effect.gen(function* () {
  const problems = yield* Effect.forEach(find("{packages,apps}/*/src/**/*.ts"), (path) =>
    Effect.map(read(path), (text) => importProblems({ path, text })),
  );
  yield* expectNone(problems.flat());
});

const api = Effect.gen(function* () {
  yield* buildLibraries;
  const problems: string[] = [];
  for (const folder of find("packages/*")) {
    const path = `api/${basename(folder)}.md`;
    const files = find(`${folder}/dist/*.d.ts`).filter((file) => basename(file) !== "internal.d.ts");
    const current = apiReport(basename(folder), (yield* Effect.forEach(files.sort(), read)).join("\n"));
    if (values.update) yield* (yield* FileSystem).writeFileString(join(ROOT, path), current);
    problems.push(...reportProblems(path, yield* Effect.orElseSucceed(read(path), () => ""), current));
  }
  yield* expectNone(problems);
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
  lint: tool("biome", "check", "--error-on-warnings", ...(values.update ? ["--write"] : [])),
  types: tool("tsc", "--project", "."),
  imports,
  specs: tool("openspec", "validate", "--all", "--strict", "--no-interactive"),
  lockfile: Effect.flatMap(read("pnpm-lock.yaml"), (text) => expectNone(lockfileProblems(text))),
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
