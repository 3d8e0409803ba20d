// `npm test` and `npm run test:slow`: turbo runs each package's tests, unless they have passed on the same inputs.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as NodeRuntime from "@effect/platform-node/NodeRuntime";
import * as NodeServices from "@effect/platform-node/NodeServices";
import * as Console from "effect/Console";
import * as Effect from "effect/Effect";
import { FileSystem } from "effect/FileSystem";
import { setup as shareBuilds } from "../test-fixtures/src/builds.ts";
import { PACKAGES, ROOT, read } from "./packages.ts";
import { testInputs } from "./test/inputs.ts";
import { portableTests } from "./test/portable.ts";
import { tool } from "./workspace.ts";

const suite = process.argv[2] === "slow" ? "slow" : "quick";
const task = suite === "slow" ? "test:slow" : "test";

const listFiles = (): ReadonlyArray<string> =>
  String(execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT }))
    .split("\0")
    .filter((file) => file !== "" && existsSync(join(ROOT, file)));

/** `turbo.json` has every test depend on the whole repository. This copy narrows each package's to its inputs. */
const narrowedConfig = (): string => {
  const inputsOf = testInputs({ files: listFiles(), read });
  const config = JSON.parse(read("turbo.json"));
  for (const { name, folder, scripts } of PACKAGES) {
    if (!scripts?.[task]) throw new Error(`${folder}/package.json needs a "${task}" script, like the other packages'.`);
    const inputs = inputsOf(folder).map((file) => `$TURBO_ROOT$/${file}`);
    config.tasks[`${name}#${task}`] = { ...config.tasks[task], dependsOn: [], inputs };
  }
  return JSON.stringify(config);
};

const main = Effect.gen(function* () {
  const portable = portableTests(process.platform, suite, listFiles());
  if (portable) {
    yield* Effect.addFinalizer(() => Console.log(portable.note));
    if (portable.run.length > 0) yield* tool("vitest", "run", "--project", suite, ...portable.run);
    return;
  }
  const files = yield* FileSystem;
  const config = join(yield* files.makeTempDirectoryScoped(), "turbo.json");
  yield* files.writeFileString(config, narrowedConfig());
  yield* Effect.acquireRelease(Effect.sync(shareBuilds), Effect.sync);
  // The product's own `test` script is left out, since that is what started this.
  const filters = ["./packages/*", "./apps/*", "//"].map((packages) => `--filter=${packages}`);
  // One package at a time, since Vitest already spreads a package's files over the cores.
  const options = [`--root-turbo-json=${config}`, "--concurrency=1", "--continue"];
  yield* tool("turbo", "run", task, `${task}:root`, ...filters, ...options);
}).pipe(Effect.scoped);

main.pipe(
  Effect.catch(({ message }) => {
    process.exitCode = 1;
    return Console.error(message);
  }),
  Effect.provide(NodeServices.layer),
  NodeRuntime.runMain,
);
