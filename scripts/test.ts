// `npm test` and `npm run test:slow`. With arguments, Vitest runs as told and nothing is cached.
// Without, turbo runs each package's tests unless they have passed on the same inputs.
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
import { tool } from "./workspace.ts";

const [suite = "quick", ...args] = process.argv.slice(2);
const task = suite === "quick" ? "test" : `test:${suite}`;

/** `turbo.json` has every test depend on the whole repository. This copy narrows each package's to its inputs. */
const narrowedConfig = (): string => {
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  const files = String(listed)
    .split("\0")
    .filter((file) => file !== "" && existsSync(join(ROOT, file)));
  const inputsOf = testInputs({ files, read });
  const config = JSON.parse(read("turbo.json"));
  for (const { name, folder, scripts } of PACKAGES) {
    if (!scripts?.[task]) throw new Error(`${folder}/package.json needs a "${task}" script, like the other packages'.`);
    const inputs = inputsOf(folder).map((file) => `$TURBO_ROOT$/${file}`);
    config.tasks[`${name}#${task}`] = { ...config.tasks[task], dependsOn: [], inputs };
  }
  return JSON.stringify(config);
};

const cached = Effect.gen(function* () {
  const files = yield* FileSystem;
  const config = join(yield* files.makeTempDirectoryScoped(), "turbo.json");
  yield* files.writeFileString(config, narrowedConfig());
  yield* Effect.acquireRelease(Effect.sync(shareBuilds), Effect.sync);
  // One package at a time, since Vitest already spreads a package's files over the cores.
  yield* tool("turbo", "run", task, `${task}:root`, `--root-turbo-json=${config}`, "--concurrency=1", "--continue");
}).pipe(Effect.scoped);

(args.length > 0 ? tool("vitest", "run", "--project", suite, ...args) : cached).pipe(
  Effect.catch(({ message }) => {
    process.exitCode = 1;
    return Console.error(message);
  }),
  Effect.provide(NodeServices.layer),
  NodeRuntime.runMain,
);
