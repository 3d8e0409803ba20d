import * as Effect from "effect/Effect";
import * as ChildProcess from "effect/process/ChildProcess";
import { ChildProcessSpawner } from "effect/process/ChildProcessSpawner";
import * as Schema from "effect/Schema";
import { LIBRARIES, ROOT } from "./packages.ts";

export class Failed extends Schema.TaggedError<Failed>()("Failed", { message: Schema.String }) {}

/** Runs one of the workspace's tools at the top of the repository, with its output on ours. */
export const tool = Effect.fnUntraced(function* (program: string, ...args: string[]) {
  const env = { OPENSPEC_TELEMETRY: "0", TURBO_TELEMETRY_DISABLED: "1" };
  const stdio = { stdin: "ignore", stdout: "inherit", stderr: "inherit" } as const;
  const options = { ...stdio, cwd: ROOT, env, extendEnv: true, shell: process.platform === "win32" };
  const code = yield* (yield* ChildProcessSpawner).exitCode(ChildProcess.make(program, args, options));
  if (code !== 0) return yield* new Failed({ message: `${program} exited with ${code}.` });
});

export const buildLibraries = tool("turbo", "run", "build", "--filter=./packages/*", "--concurrency=100%");

const PUBLISHED = [".", ...LIBRARIES.map(({ name }) => name)];

/** pnpm, since only it turns `workspace:`, `catalog:` and `publishConfig` into what a user's npm can read. */
export const pack = (folder: string): ReturnType<typeof tool> =>
  tool("pnpm", ...PUBLISHED.map((name) => `--filter=${name}`), "pack", "--silent", "--pack-destination", folder);
